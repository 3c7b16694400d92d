value-clock = { $outer }행 { $index }열의 시계
