usage = 사용법
examples = 예시
commands = 명령
arguments = 인자
options = 옵션

about-turnwise = 톱니바퀴, 시계, 풍선 같은 회전 퍼즐을 풀고, 한 단계씩 보여 주고, 내 코드의 반례를 찾아 줍니다.
about-problems = 문제 목록이나 한 문제의 규칙, 제한, 예제를 보여 줍니다
about-solve = 채점기가 기대하는 그대로 정답을 출력합니다
about-explain = 퍼즐이 진행되는 모습을 터미널이나 웹 페이지에서 한 단계씩 보여 줍니다
about-help = 명령의 도움말을 보여 줍니다

examples-turnwise =
    turnwise problems
    echo 5 3 2 1 -3 -1 | turnwise solve balloons
examples-problems =
    turnwise problems
    turnwise problems gears
examples-solve =
    turnwise solve gears input.txt
    turnwise solve dials puzzle.toml
    turnwise solve lights board.txt --wrap
    echo 5 3 2 1 -3 -1 | turnwise solve balloons
examples-explain =
    echo 5 3 2 1 -3 -1 | turnwise explain balloons
    turnwise explain gears input.txt --html replay.html
    turnwise explain clocks input.txt --steps 2..3

option-help = 이 도움말을 보여 줍니다
option-version = 버전을 보여 줍니다
option-subcommand = 도움말을 볼 명령
option-json = 프로그램이 읽을 수 있는 형식으로 출력합니다 (번역하지 않음)
option-lang = 메시지 언어 (기본값: 로캘을 따름)
option-problem = 문제 ID(boj-2346), 줄임 이름(balloons) 또는 백준 번호(2346)
option-file = 입력 파일 (생략하거나 -를 주면 표준 입력)
option-solve-budget = dials, lights: 가장 짧은 풀이를 찾는 시간(초) (기본값: 30)
option-explain-budget = dials, lights: 가장 짧은 풀이를 찾는 시간(초) (기본값: 30)
option-explain-html = 인터넷 없이도 열리는 재생 페이지를 만듭니다
option-steps = 3..7이나 3처럼 고른 단계만 보여 줍니다 (한 번에 5000단계까지)
option-case = 이 테스트 케이스만 보여 줍니다
option-on = lights: 켜진 불의 기호
option-pattern = lights: 함께 뒤집히는 칸. 상하좌우(cross, 기본값), 둘레 여덟 칸(eight), 같은 행과 열(row-column)
option-wrap = lights: 판의 반대쪽 끝을 이웃으로 봅니다
option-strict = 채점기의 제한보다 큰 입력도 거부합니다

unknown-command = '{ $name }' 명령은 없습니다
unknown-argument = '{ $argument }' 인자는 여기에 쓸 수 없습니다
missing-argument = { $argument } 인자가 빠졌습니다
missing-value = { $argument }에 값이 빠졌습니다
bad-value = '{ $value }' 값은 { $argument }에 쓸 수 없습니다
conflict = { $argument }, { $other } 두 가지는 함께 쓸 수 없습니다
repeated-argument = { $argument } 옵션은 한 번만 줄 수 있습니다
bad-usage = 명령을 이해할 수 없습니다
did-you-mean = 혹시 '{ $name }'인가요?
see-help = '{ $command } --help'로 옵션과 예시를 볼 수 있습니다
