not-toml = TOML 문법에 맞지 않습니다: { $reason }
quote-names = 한 줄은 '이름 = 값' 꼴이며, 한글이나 공백이 든 이름은 따옴표로 감싸야 합니다: "왼쪽 버튼" = [1, 0]
unknown-key = '{ $name }' 키는 없습니다
expected = 이 자리에 올 값은 { $what }입니다
a-number = { $least } 이상 { $most } 이하의 정수
did-you-mean = 혹시 '{ $name }'인가요?
known-keys = 쓸 수 있는 키: { $keys }
a-real = { $least } 이상 { $most } 이하의 수
a-string = 따옴표로 감싼 문자열
a-table = 테이블
a-list = 목록
