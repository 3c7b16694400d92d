missing-tool = { $language } 풀이에 필요한 `{ $tool }` 명령을 PATH에서 찾지 못했습니다. { $install } 설치가 필요합니다. Debian이나 Ubuntu에서는: sudo apt install { $package }
broken-tool = { $tool } 명령이 빈 프로그램에서도 실패하여 풀이를 검사하지 못했습니다. { $install } 설치 상태를 확인해 주세요. 오류 내용: { $reason }
