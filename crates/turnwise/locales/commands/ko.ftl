unknown-problem = '{ $name }' 문제를 찾을 수 없습니다
no-judge = '{ $name }' 퍼즐은 채점 문제가 아니어서 이 명령에는 쓸 수 없습니다
did-you-mean = 혹시 '{ $name }'인가요?
see-problems = 'turnwise problems'로 전체 목록을 볼 수 있습니다
awaited = { $problem } 문제의 입력을 직접 쓰거나 붙여 넣고 Enter를 누르세요. 예:
awaited-line = {"  "}{ $line }

id = ID
short-name = 줄임 이름
title = 제목
limits = 제한
input = 입력
sample-input = 예제 입력
sample-output = 예제 출력
time-and-memory = { $seconds }초, { $megabytes } MB
ceiling = --strict를 주지 않으면 solve는 { $name } 값을 { $most }까지 받습니다.
see-one-problem = 문제의 규칙, 제한, 예제 보기: turnwise problems balloons
