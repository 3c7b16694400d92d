error = 오류
place = { $file }, { $line }행 { $column }열
unwritable = 결과를 출력하지 못했습니다: { $reason }
the-input = 입력한 내용
