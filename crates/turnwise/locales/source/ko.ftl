not-found = '{ $file }' 파일이 없습니다
cannot-open = '{ $file }' 파일을 열 수 없습니다: { $reason }
