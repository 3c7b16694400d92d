then = { $first } { $second }
start = 처음 상태
after-step = { $step }단계까지 마친 상태
step-of = { $step }단계 (전체 { $steps }단계)
case = 테스트 케이스 { $case }
answer = 정답
empty-line = (빈 줄)

not-steps = 3, 3..7, 3..처럼 1부터 세는 단계 번호나 범위를 적어 주세요
no-such-step = 전체가 { $steps }단계이므로 { $step }단계는 없습니다
no-such-case = 입력의 테스트 케이스가 { $cases }개이므로 { $case }번은 없습니다
too-long = 보여 줄 단계가 { $steps }개인데, 이 크기의 퍼즐은 한 번에 { $most }단계까지만 보여 줄 수 있습니다
too-many-cases = 테스트 케이스가 { $cases }개인데, 한 번에 { $most }개까지만 보여 줄 수 있습니다
too-large = 톱니바퀴, 다이얼, 풍선 등이 { $most }개 이하인 퍼즐만 재생할 수 있는데 이 퍼즐에는 { $pieces }개가 있습니다. 정답은 'turnwise solve'로 구할 수 있습니다
pick-steps = 범위를 골라 주세요. 예: --steps { $first }..{ $last }
pick-case = 테스트 케이스를 하나 골라 주세요. 예: --case 1 (--steps로 범위도 고를 수 있습니다)
