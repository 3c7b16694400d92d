value-t = 개수 T
value-k = 회전 횟수 K
value-teeth = { $index }번 톱니바퀴
value-gear = { $index }번째 회전의 톱니바퀴 번호
value-direction = { $index }번째 회전의 방향
value-tooth = { $outer }번 톱니바퀴의 { $index }번째 톱니
