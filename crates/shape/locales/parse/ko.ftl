too-long = 입력 형식은 { $limit }바이트를 넘을 수 없습니다
too-deep = 반복, 배열, 문자열은 { $limit }겹까지만 중첩할 수 있습니다
long-expression = 식 하나에는 피연산자를 { $limit }개까지만 쓸 수 있습니다

expected-symbol = 여기에 '{ $symbol }' 기호가 와야 합니다
expected-value = 여기에 값의 이름이나 'repeat', 'one of'가 와야 합니다
value-example = 값은 { $name }: 1..100처럼 씁니다
word-example = 문자열은 [a-z]{"{"}1..100{"}"}처럼 길이의 범위를 적어야 합니다
no-escapes = 줄바꿈은 ; 기호로 적습니다
functions = 쓸 수 있는 함수는 min, max, len입니다. 그 밖의 조건은 검증기로 확인할 수 있습니다
expected-line-end = 여기에 쉼표나 세미콜론이 오거나 줄이 끝나야 합니다
expected-number = 여기에 정수나 앞에 나온 값의 이름이 와야 합니다
expected-constant = 여기에는 상수만 쓸 수 있습니다
expected-word = 여기에 단어가 와야 합니다. 숫자나 기호라면 따옴표로 감싸 주세요
expected-graph = 여기에 'tree', 'dag', 'graph' 중 하나가 와야 합니다. 그 앞에 'simple', 'connected', 'directed', 'ordered', 'rooted'를 붙일 수 있습니다
did-you-mean = 혹시 '{ $name }'인가요?

stray-brace = 짝이 없는 닫는 중괄호입니다
unclosed-brace = 이 중괄호가 닫히지 않았습니다
bad-quotes = 따옴표 안에는 공백 없는 단어 하나만 쓰고, 따옴표를 닫아야 합니다
bad-alphabet = 대괄호 안에는 [a-z]나 [.#]처럼 눈에 보이는 ASCII 문자를 나열하고, 대괄호를 닫아야 합니다
bad-count = 개수는 0 이상 { $limit } 이하여야 합니다
bad-edges = 그래프의 반복은 u: 1..n, v: 1..n처럼 범위가 같은 두 수로 시작해야 합니다
bad-root = rooted는 ordered가 아닌 tree에만 쓸 수 있습니다. 부모의 번호가 항상 더 작다면 parent[i in 2..n]: 1..i-1처럼 써 주세요
dash-range = 범위는 1..100처럼 점 두 개로 씁니다. 뺄셈이라면 괄호로 감싸 주세요
thousands = 쉼표는 값을 구분하는 기호입니다. 큰 수는 100000, 100_000, 10^5처럼 써 주세요
overflow = 64비트를 넘거나 0으로 나누는 식입니다
empty-range = 이 조건을 만족하는 값이 없습니다

unknown-name = 이름이 '{ $name }'인 값이 앞에 없습니다
name-taken = 이름이 '{ $name }'인 값이 앞에 이미 있습니다
not-a-number = '{ $name }' 값은 정수 하나가 아니어서 식에 쓸 수 없습니다
not-a-word = '{ $name }' 값은 문자열 하나가 아니어서 길이를 구할 수 없습니다

repeat-alone = repeat는 새 줄에서 시작해야 합니다
grid-alone = 격자는 한 줄에 따로 써야 합니다
needs-many = 이 규칙은 배열이나 반복 안의 값처럼 값이 여러 개일 때만 쓸 수 있습니다
needs-steady-range = 반복 전체에 distinct나 sorted를 적용하려면 값의 범위가 매번 같아야 합니다
rule-for-numbers = 이 규칙은 수에만 쓸 수 있습니다
rule-for-whole-numbers = 이 규칙은 정수에만 쓸 수 있습니다
rule-for-numbers-and-words = 이 규칙은 수와 [a-z]{"{"}1..9{"}"} 같은 문자열에만 쓸 수 있습니다
rule-for-grids = 이 규칙은 grid[h][w]: [.#] once [SE]처럼 문자 격자에만 쓸 수 있습니다
all-once = 나머지 칸을 채울 문자가 하나는 있어야 합니다
forms-example = 각 형태는 줄을 바꾸거나 세미콜론으로 구분합니다: one of {"{"} push x: 1..9; pop {"}"}
rule-in-form = 'one of' 안의 값 하나에는 distinct나 sorted를 쓸 수 없습니다
unclear-form = 각 형태는 다른 형태와 겹치지 않는 고정된 단어나 수로 시작해야 합니다
