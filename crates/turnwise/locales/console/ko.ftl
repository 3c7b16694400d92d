error = 오류
place = { $file }, { $line }행 { $column }열
unwritable = 출력을 쓸 수 없습니다: { $reason }
the-input = 본문
