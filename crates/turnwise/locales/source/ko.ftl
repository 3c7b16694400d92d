not-found = '{ $file }' 파일이 없습니다
cannot-open = '{ $file }' 파일을 열 수 없습니다: { $reason }
cannot-read = 입력을 읽을 수 없습니다: { $reason }
too-long = 입력이 너무 큽니다. 한도는 { $megabytes } MB입니다
