would-replace = 페이지를 저장하면 원래 있던 '{ $file }' 파일이 지워집니다
not-a-file = '{ $file }'에는 페이지를 저장할 수 없습니다. 파일 이름이어야 합니다
name-a-page = --html replay.html처럼 페이지의 이름을 따로 정해 주세요
no-folder = 파일을 저장할 '{ $folder }' 폴더가 없습니다
cannot-write = '{ $file }' 파일을 저장하지 못했습니다: { $reason }
written = 재생 페이지를 { $file }에 저장했습니다. 브라우저로 열어 보세요.
exists = '{ $file }' 파일이 이미 있습니다. 지우거나 다른 이름을 정해 주세요
saved = 입력을 { $file } 파일에 저장했습니다.
