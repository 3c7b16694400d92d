passed = 통과
inconclusive = 판정 보류
compile-error = 컴파일 에러
wrong-answer = 틀렸습니다
runtime-error = 런타임 에러
time-limit = 시간 초과
memory-limit = 메모리 초과
output-limit = 출력 초과

input = 입력
expected = 정답
actual = 내 출력
compiler-says = 컴파일러 메시지
how-it-ended = 실행 결과
first-difference = 처음 달라지는 곳: { $step }단계
what-should-happen = 올바른 풀이 과정
mistake = 실수
where = 문제가 생긴 곳
fix = 고치는 방법
nearest = 통과하는 가장 가까운 입력
reasons = 통과로 볼 수 없는 이유
warnings = 주의
notes = 참고

nothing = (없음)
unknown = (정답 코드가 답하지 못해 알 수 없음)
input-by-command = { $input }입니다. 다음 명령으로 만들 수 있습니다:
command-for-input = 그 입력은 다음 명령으로 만들 수 있습니다:
suspect = { $name }: { $input }에서 너무 오래 걸리는 것 같습니다. 확인하려고 최대 { $seconds }초 기다립니다.
input-cut = (길어서 줄였습니다. --save FILE을 주면 전체를 파일로 저장합니다.)
footer = 실행한 입력 { $cases }개. 똑같이 다시 실행하려면: --seed { $seed }

solution = 풀이
verdict = 결과
inputs = 입력 수
fails-on = 반례
see-line = ({ $line }번째 줄 참고)
see-warning = (주의 항목 참고)
