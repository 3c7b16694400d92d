at-line = { $number }번째 줄: { $what }

crashes = 여기서 비정상 종료합니다.
with-values = { $what } 그때의 값: { $values }.
has-value = { $name } = { $value }
has-length = { $name }의 길이 { $value }
and-value = { $list }, { $next }

slow-line = 실행 시간의 { $percent }%를 이 줄에서 씁니다. 멈출 때까지 { $count }번 실행했습니다.
slow-loop = 실행 시간의 { $percent }%를 이 반복문에서 씁니다. 멈출 때까지 { $count }번 돌았습니다.
slow-function = 실행 시간의 { $percent }%를 이 함수에서 씁니다. 멈출 때까지 { $count }번 호출했습니다.

mends-all = { $edit } 그것만으로 출력이 맞습니다.
mends-with-another = { $edit } 다른 한 곳을 함께 고쳤을 때 출력이 맞습니다.
mends-some = { $edit } 틀리던 입력 { $failing }개 중 { $mended }개가 맞고, 맞던 입력은 그대로 맞습니다.
mends-and-breaks = { $edit } 틀리던 입력 { $failing }개 중 { $mended }개가 맞지만, 맞던 입력 { $passing }개 중 { $broken }개가 틀립니다.
forced-condition = 이 조건의 결과를 한 번만 뒤집으면 틀리던 입력 { $failing }개 중 { $mended }개가 맞습니다.
forced-value = 이 값을 한 번만 다른 값으로 바꾸면 틀리던 입력 { $failing }개 중 { $mended }개가 맞습니다.
only-print = 돌려 본 입력 { $tests }개에서 모두 틀리고, 출력하는 곳은 이 줄뿐입니다. 무엇을 어떤 형식으로 출력하는지 확인하세요.

edit-comparison = 이 비교를 바꾸면
edit-operator = 이 줄의 연산자를 바꾸면
edit-condition = 이 조건을 바꾸면
edit-expression = 이 줄의 식을 바꾸면
edit-order = 이 줄에서 순서를 바꾸면
edit-name = 이 줄의 이름 하나를 바꾸면
edit-number = 이 줄의 수를 바꾸면
edit-text = 이 줄의 문자열을 바꾸면
edit-type = 이 줄의 자료형을 바꾸면
edit-value = 이 줄의 변수에 처음 값을 주면
edit-statement = 이 문장을 바꾸면
edit-removal = 이 문장을 지우면
edit-move = 이 문장을 옮기면
edit-addition = 여기에 문장을 하나 더하면
