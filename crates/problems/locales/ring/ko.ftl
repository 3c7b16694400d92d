value-n = 원의 크기 N
value-notes = { $index }번 풍선의 쪽지
