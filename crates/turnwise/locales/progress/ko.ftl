building = { $name }: 컴파일하는 중
progress = { $name }: { $stage } (지금까지 입력 { $cases }개)
searching = 반례를 찾는 중
auditing = 정의되지 않은 동작을 찾는 중
shrinking = 찾은 반례를 줄이는 중
confirming = 새로 실행해 확인하는 중
explaining = 원인을 찾는 중
preparing = 문제의 프로그램을 준비하는 중
