the-reference = 정답 코드
the-checker = 체커
the-validator = 검증기
the-generator = 생성기
helper-does-not-compile = { PARTICLE($helper, "이", "가") } 컴파일되지 않습니다
helper-fails = { $helper } 자체가 실패합니다: { $how }
out-of-time = 시간 초과
out-of-memory = 메모리 초과
too-much-output = 출력 초과
checker-refuses-answer = 체커가 정답 코드의 출력조차 받아들이지 않습니다. 체커는 파일 이름 세 개를 받아 CHECKER INPUT OUTPUT ANSWER 꼴로 실행되고, 맞으면 종료 코드 0으로 끝나야 합니다
reference-fails-sample = 정답 코드의 출력이 예제 { $number }의 출력과 다릅니다
tighten-shape = 채점기가 주지 않는 입력이라면, 입력 형식을 좁히거나 검증기로 걸러 주세요
generated-misfit = 생성기가 시드 { PARTICLE($seed, "으로", "로") } 만든 입력인데, 입력 형식에 맞지 않습니다
nothing-valid = 시도한 입력을 검증기가 모두 거부했습니다
nothing-answered = 시도한 입력 중에 정답 코드가 답한 것이 하나도 없습니다

input = 입력
seed = 시드
sample-output = 예제 출력
its-output = 정답 코드의 출력
error-output = 오류 출력
compiler-output = 컴파일러 메시지

this-input = 입력 { $text }
input-of-sizes = { $sizes }인 입력
input-of-tokens = 값이 { $tokens }개인 입력
near-time-limit = { $input }에서 { $used }초가 걸립니다. 제한이 { $limit }초라서 채점기에서는 시간 초과가 날 수 있습니다.
near-memory-limit = { $input }에서 { $used } MB를 씁니다. 제한이 { $limit } MB라서 채점기에서는 메모리 초과가 날 수 있습니다.
reference-reach = 정답 코드가 시간 안에 끝나지 않거나 비정상 종료하는 큰 입력은 건너뛰었습니다. 그런 입력에서만 드러나는 버그나 시간 초과는 찾을 수 없습니다.

extra-output = 정답은 들어 있지만 다른 출력이 섞여 있습니다. 안내 문구나 디버그용 출력을 지워 주세요.
checker-says = 체커의 메시지: { $words }
was-waiting = 계산하는 것이 아니라 기다리고 있었습니다. sleep을 쓰거나 입력을 더 기다리고 있지 않나요?
erratic = 같은 입력으로 다시 실행하니 통과했습니다. 실행할 때마다 결과가 달라지는 코드입니다. 초기화하지 않은 변수, 범위를 벗어난 인덱스, 난수를 확인해 보세요.
hurried = 입력을 줄이는 도중에 시간이 다 되어, 더 작은 반례가 있을 수 있습니다. --budget을 늘리면 더 오래 줄입니다.
