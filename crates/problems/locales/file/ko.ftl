newer-format = 이 버전의 turnwise는 format = 1만 읽을 수 있습니다
unknown-count = 입력 형식에 이런 이름의 수가 없습니다
half-a-sample = 예제에는 'input'과 'output'이 모두 있어야 합니다
bad-helper = 프로그램은 'file'로, 또는 'language'와 'code'로 지정합니다
below-a-table = '{ $name }' 키는 첫 [테이블] 줄보다 위에 적어야 합니다. 그 아래에 적으면 그 테이블에 속하게 됩니다
no-input = 문제 파일에는 입력 형식('input'), 'generator', 'validator', 예제 가운데 하나는 있어야 합니다
sample-misfit = 예제 { $number }의 입력도 'input'의 입력 형식에 맞아야 합니다
in-sample = 행과 열은 예제 { $number }의 입력이 시작하는 곳부터 센 것입니다
in-shape = 행과 열은 'input'의 입력 형식이 시작하는 곳부터 센 것입니다
no-engine = 내장된 문제만 한 단계씩 볼 수 있습니다
only-a-shape = 문제 파일이 아니라 입력 형식입니다. gen이나 stress의 --input에 주세요
    .page = 문제 파일이 아니라 입력 형식입니다. input = '...' 꼴로 적어 주세요
samples-example = 예제마다 [[samples]] 줄을 대괄호 두 겹으로 적고 그 아래에 씁니다
a-puzzle = 문제 파일이 아니라 다이얼 퍼즐입니다. 'turnwise solve dials'에 주세요
not-a-file-name = "clocks.in"처럼 폴더 없이 파일 이름만 적어야 합니다
bad-any-order = true, false, "outer", "all" 중 하나여야 합니다
