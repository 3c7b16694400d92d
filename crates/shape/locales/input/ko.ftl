unreadable = 입력을 읽을 수 없습니다: { $reason }

missing = { PARTICLE($place, "이", "가") } 나오기 전에 입력이 끝났습니다
extra = 마지막 값 뒤에 입력이 더 있습니다
extra-help = 여기서 입력이 끝나야 합니다. 개수를 너무 작게 적지 않았나요?
malformed = { PARTICLE($place, "이", "가") } 잘못 적혀 있습니다
overflow = { PARTICLE($place, "이", "가") } 지나치게 깁니다
out-of-range = { PARTICLE($place, "이", "가") } 범위를 벗어났습니다
wrong-length = { $place }의 길이가 { $length }입니다
expected = 여기에는 { PARTICLE($what, "이", "가") } 와야 합니다
not-utf8 = UTF-8 텍스트가 아닙니다. 파일을 UTF-8로 저장해 주세요
use-spaces = 값은 공백이나 줄바꿈으로 구분해 주세요

repeated = { PARTICLE($place, "이", "가") } 앞에 나온 값과 같습니다. 값은 모두 달라야 합니다
unsorted = { PARTICLE($place, "이", "가") } 바로 앞의 { $previous }보다 작습니다. 값은 오름차순이어야 합니다
over-total = { $place }까지 더하면 합이 { PARTICLE($cap, "을", "를") } 넘습니다
second-letter = { $place }에 '{ $letter }' 문자가 또 나옵니다. 격자에 정확히 하나만 있어야 합니다
no-letter = 이 격자에는 '{ $letter }' 문자가 없습니다. 정확히 하나 있어야 합니다
edge-loop = 이 간선은 한 정점을 자기 자신과 잇습니다
edge-repeated = 이 간선은 앞에서 이미 나왔습니다
edge-unordered = 간선은 번호가 작은 정점부터 적어야 합니다
graph-disconnected = 여기까지의 간선으로는 모든 정점이 연결되지 않습니다
graph-not-from-root = 여기까지의 간선 중에 루트 쪽을 향하는 것이 있습니다. 간선은 부모, 자식 순으로 적어야 합니다
graph-cycle = 여기까지의 간선에 사이클이 있습니다

bad-arithmetic = 여기까지의 값으로 계산하면 입력 형식의 개수나 범위가 음수이거나, 너무 크거나, 0으로 나누게 됩니다
many-rounds = 반복이 최대 횟수인 { $most }번을 넘습니다
empty-rounds = 여기까지의 값으로는 아무것도 읽지 않는 반복이 { $limit }번을 넘습니다
empty-rounds-in-samples = 여기까지의 값으로는 모든 예제를 합쳐 아무것도 읽지 않는 반복이 { $limit }번을 넘습니다

unmet-condition = 여기까지의 값이 조건을 만족하지 않습니다: { $condition }
round-repeated = 앞에 나온 것과 똑같은 반복입니다. 모두 달라야 합니다
not-descending = { $place }: 앞의 값 { $previous }보다 큽니다. 내림차순이어야 합니다
not-a-list = { $name } 값은 { $example }처럼 한 줄의 목록으로 적어야 합니다
list-length = 목록 { $name }에는 값이 { $count }개 있어야 하는데 { $found }개 있습니다
no-parent = { $name } 트리에서 이 노드의 부모가 없습니다. 트리는 위 레벨부터 차례로 적고, 없는 자식은 null로 적습니다
tree-size = { $name } 트리에는 노드가 { $count }개 있어야 하는데 { $found }개 있습니다
tree-kind = { $name } 트리는 { $kind ->
        [perfect] 모든 레벨이 꽉 찬 포화 이진 트리
        [complete] 각 레벨을 왼쪽부터 채운 완전 이진 트리
        [full] 자식이 하나뿐인 노드가 없는 정 이진 트리
       *[search] 값이 왼쪽부터 커지는 이진 탐색 트리
    }가 아닙니다
many-steps = 이 조건을 확인하는 데 { $limit }단계가 넘게 듭니다: { $condition }
no-such-value = 여기까지의 값으로는 { $formula } 값이 없습니다. 위치는 1부터 셉니다
absent = { PARTICLE($place, "이", "가") } 고를 수 있는 값 중에 없습니다
used-up = { PARTICLE($place, "은", "는") } 이미 골랐거나 순서에 맞지 않아서 여기서 고를 수 없습니다
letter-repeated = { $place }에 '{ $letter }' 문자가 두 번 나옵니다. 문자는 모두 달라야 합니다
letters-unsorted = { $place }의 문자가 순서대로 놓여 있지 않습니다
