usage = 사용법
examples = 예시
commands = 명령
arguments = 인자
options = 옵션

about-turnwise = 내 코드가 틀리는 가장 작은 입력과 틀린 줄, 고치는 방법을 찾습니다.
about-problems = 문제 목록이나 한 문제의 규칙, 제한, 예제를 보여 줍니다
about-collections = 문제 모음을 추가, 조회, 갱신, 삭제합니다
about-add = 문제가 든 폴더를 추가하거나 git 저장소를 받아 옵니다
about-list = 문제 모음의 목록을 보여 줍니다
about-update = 문제 모음을 다시 받아 목록을 새로 만듭니다
about-remove = 문제 모음을 목록에서 지웁니다. 내 폴더는 그대로 둡니다
about-solve = 문제의 출력 형식대로 정답을 출력합니다
about-explain = 퍼즐이 진행되는 모습을 터미널이나 웹 페이지에서 한 단계씩 보여 줍니다
about-check = 내 코드가 틀리는 가장 작은 입력과 틀린 줄, 고치는 방법을 찾습니다
about-stress = 어떤 문제든 정답 코드와 비교해 가장 작은 반례를 찾습니다
about-gen = 올바른 입력을 하나 만들어 출력합니다
about-completions = 셸 자동 완성 스크립트를 출력합니다
about-man = man 페이지를 출력합니다
about-help = 명령의 도움말을 보여 줍니다

examples-turnwise =
    turnwise check balloons Main.java
    turnwise ui
    turnwise stress fast.cpp --against slow.py --input "n: 1..1e5; a[n]: 1..1e9"
    echo 5 3 2 1 -3 -1 | turnwise explain balloons
examples-problems =
    turnwise problems
    turnwise problems gears
    turnwise problems --search 최단경로
examples-collections =
    turnwise collections add ~/testcase-ac
    turnwise collections list
    turnwise collections update
    turnwise collections remove testcase-ac
examples-add =
    turnwise collections add ~/testcase-ac
examples-list =
    turnwise collections list
examples-update =
    turnwise collections update
examples-remove =
    turnwise collections remove testcase-ac
examples-check =
    turnwise check balloons Main.java
    turnwise check 1753 Main.java
    turnwise check gears first.py second.cpp --budget 3
    turnwise check gears homework --csv results.csv
    turnwise check clocks --cmd "ruby clocks.rb"
examples-stress =
    turnwise stress fast.cpp --against slow.py --input "n: 1..1e5; a[n]: -1e9..1e9"
    turnwise stress solution.py --against slow.py --input "n: 1..50; numbers[n]: 1..9"
    turnwise stress fast.cpp --against slow.py --validator validator.cpp
examples-gen =
    turnwise gen balloons --size 8 --seed 1
    turnwise gen boj-15662 --size 1000 --pattern meshed
    turnwise gen --input "n: 2..9; repeat n-1 {"{"} u: 1..n, v: 1..n {"}"} as tree"
examples-completions =
    turnwise completions bash > turnwise.bash
examples-man =
    turnwise man > turnwise.1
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
option-lang = 메시지 언어 (기본값: 시스템 언어)
option-problem = 문제 ID(boj-2346), 별칭(balloons), 백준 번호(2346), 제목, dials, lights, 문제 파일 또는 문제 폴더
option-check-problem = 문제 ID(boj-2346), 별칭(balloons), 백준 번호(2346), 제목, 문제 파일 또는 문제 폴더
option-gen-problem = { option-check-problem }
option-search = 번호나 제목에 이 단어가 모두 들어 있는 문제를 찾습니다
option-source = 문제 폴더들이 든 폴더, 또는 git 저장소의 주소
option-names = 갱신할 문제 모음 (기본값: 전부)
option-name = 문제 모음의 이름, 폴더 또는 주소
option-file = 입력 파일 (생략하거나 -를 주면 표준 입력)
option-solve-budget = dials, lights: 퍼즐을 푸는 데 쓸 시간 (기본값: 30)
option-explain-budget = dials, lights: 퍼즐을 푸는 데 쓸 시간 (기본값: 30)
option-explain-html = 인터넷 없이도 열리는 재생 페이지를 만듭니다
option-steps = 3..7이나 3처럼 고른 단계만 보여 줍니다 (한 번에 5000단계까지)
option-case = 이 테스트 케이스만 보여 줍니다
option-solutions = 소스 파일(.c .cpp .java .kt .py .js .rs .go), 실행 파일, 또는 학생마다 파일이나 폴더가 하나씩 든 폴더
option-seed = 이전 실행을 똑같이 반복합니다 (기본값: 새 시드를 골라 알려 줌)
option-budget = 풀이 하나를 탐색할 시간 (기본값: 10. 풀이가 넷 이상이면 30초를 나눠 씁니다)
option-cases = 시간 대신 입력 개수를 정해 실행합니다
option-judge = 규칙을 따를 채점 사이트: boj, programmers, leetcode, swea, atcoder, exact, other
option-time-limit = 실행 한 번의 CPU 시간. 언어별 추가 시간은 없습니다 (기본값: 문제의 제한)
option-memory-limit = 실행 한 번의 메모리. 언어별 추가 메모리는 없습니다 (기본값: 문제의 제한)
option-stress-time-limit = 실행 한 번의 CPU 시간 (기본값: 2, 느린 언어는 추가 시간 포함)
option-stress-memory-limit = 실행 한 번의 메모리 (기본값: 512)
option-cmd = 풀이를 이 명령으로 실행합니다. {"{}"} 자리에 파일 이름이 들어갑니다
option-language = 풀이의 언어. 예: pypy (기본값: 확장자로 판단)
option-include = 헤더와 모듈을 이 폴더에서도 찾습니다
option-no-sandbox = 프로그램을 샌드박스 없이 내 권한 그대로 실행합니다
option-reveal = 어디까지 알려 줄지: input(반례), line(틀린 줄), fix(고치는 방법, 기본값)
option-save = 반례를 이 새 파일에 저장하거나, 이 폴더의 테스트에 추가합니다
option-against = 느려도 확실히 맞는 정답 코드: 파일 또는 명령. 여러 개를 주면 다수결
option-input = 입력 형식. 직접 적거나, 적어 둔 파일의 이름을 줍니다
option-tolerance = 절대 오차나 상대 오차가 이 값 이하인 수를 정답으로 인정합니다. 예: 1e-6
option-any-order = 반환한 배열의 원소나 출력의 줄 순서를 가리지 않습니다. =all이면 그 안쪽 순서도 가리지 않습니다
option-ignore-case = 대소문자를 가리지 않습니다. Yes와 YES를 같은 답으로 봅니다
option-checker = 답이 여러 개일 때 채점할 체커(스페셜 저지). 입력, 출력, 정답 파일을 인자로 받습니다
option-validator = 입력을 읽고 올바르면 종료 코드 0으로 끝나는 검증기. testlib으로 쓴 것이면 입력도 만들어 줍니다
option-generator = 시드를 인자로 받아 입력을 출력하는 생성기
option-size = 이 크기에 맞춰 만듭니다. 채점기의 제한보다 커도 됩니다
option-gen-pattern = random(--size를 줄 때 기본값), varied, mixed, 그 문제만의 패턴, 또는 greatest,a=least 같은 값의 모양
option-shell = bash, zsh, fish, powershell, elvish 중 하나
option-on = lights: 켜진 불의 기호
option-pattern = lights: 함께 뒤집히는 칸. 상하좌우(cross, 기본값), 둘레 여덟 칸(eight), 같은 행과 열(row-column)
option-wrap = lights: 판의 반대쪽 끝을 이웃으로 봅니다
option-strict = 채점기의 제한보다 큰 입력도 거부합니다

unknown-command = '{ $name }' 명령은 없습니다
unknown-argument = '{ $argument }' 인자는 여기에 쓸 수 없습니다
missing-argument = { $argument } 인자가 빠졌습니다
missing-value = { $argument } 옵션의 값이 빠졌습니다
bad-value = '{ $value }' 값은 { $argument }에 쓸 수 없습니다
choices = 쓸 수 있는 값: { $values }
conflict = { $argument }, { $other } 두 가지는 함께 쓸 수 없습니다
repeated-argument = { $argument } 옵션은 한 번만 줄 수 있습니다
bad-usage = 명령을 이해할 수 없습니다
lang-or-as = --lang은 메시지의 언어입니다. 풀이의 언어는 --as로 지정합니다
for-example = 예: { $command }
see-help = '{ $command } --help'로 옵션과 예시를 볼 수 있습니다
about-test = oj, CP Editor, CPH의 테스트나 .in/.out 파일로 풀이를 실행합니다
examples-test =
    turnwise test main.py
    turnwise test main.cpp tests --watch
    turnwise test Main.java 1753
option-solution = 소스 파일이나 실행 파일
option-test-tests = 폴더, .in 파일, CPH의 .prob 파일, 또는 예제가 있는 문제 (기본값: 풀이 옆에 있는 테스트)
option-tests = 탐색에 앞서 실행할 테스트: 폴더, .in 파일, CPH의 .prob 파일
option-csv = 풀이마다 한 줄씩 담은 표를 저장합니다
option-watch = 파일을 저장할 때마다 다시 실행합니다
option-test-time-limit = 실행 한 번의 CPU 시간 (기본값: 테스트에 적힌 제한. 없으면 2초에 언어별 추가 시간)
option-test-memory-limit = 실행 한 번의 메모리 (기본값: 테스트에 적힌 제한. 없으면 512)
option-html = 보고서를 오프라인 웹 페이지로 저장합니다. 풀이가 여럿이면 전체 현황과 풀이별 페이지를 만듭니다
about-ui = 브라우저에서 코드를 붙여 넣고 바로 버그를 찾습니다
examples-ui =
    turnwise ui
    turnwise ui --port 8000 --no-open
option-port = 이 컴퓨터에서만 접속할 수 있는 포트 (기본값: 비어 있는 아무 포트)
option-no-open = 주소만 출력하고 브라우저는 열지 않습니다
