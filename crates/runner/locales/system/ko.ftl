cannot-build = 임시 폴더({ $folder })에 풀이를 준비하지 못했습니다: { $reason }
cannot-run = 프로그램을 실행하지 못했습니다: { $reason }
