too-long = 입력 형식은 { $limit }바이트를 넘을 수 없습니다
too-deep = 반복, 배열, 문자열은 { $limit }겹까지만 중첩할 수 있습니다
long-expression = 식 하나에는 피연산자를 { $limit }개까지만 쓸 수 있습니다

expected-symbol = 여기에 '{ $symbol }' 기호가 와야 합니다
expected-value = 여기에 값의 이름이나 'repeat', 'one of'가 와야 합니다
value-example = 값은 { $name }: 1..100처럼 씁니다
word-example = 문자열은 [a-z]{"{"}1..100{"}"}처럼 길이의 범위를 적어야 합니다
times-sign = 곱셈은 n*(n-1)/2처럼 * 기호로 적습니다
names-need-commas = 한 줄에 있는 값은 { $name }, { $next }: 1..100처럼 쉼표로 구분합니다
repeat-example = 반복 횟수가 입력에 있으면 repeat n으로, 입력에 없으면 repeat 1..100처럼 씁니다
plain-dash = 빼기 기호 자체는 \-로 적거나 맨 뒤에 적습니다
no-escapes = 줄바꿈은 ; 기호로 적습니다
functions = 범위에는 min, max, len, sum, count, distinct, gcd, abs와 a[i] 같은 배열의 값을 쓸 수 있습니다
expected-line-end = 여기에 쉼표나 세미콜론이 오거나 줄이 끝나야 합니다
expected-number = 여기에 정수나 앞에 나온 값의 이름이 와야 합니다
expected-constant = 여기에는 상수만 쓸 수 있습니다
expected-word = 여기에 단어가 와야 합니다. 숫자나 기호라면 따옴표로 감싸 주세요
expected-graph = 여기에 'strings', 'tree', 'dag', 'graph' 중 하나가 와야 합니다. 그 앞에 'simple', 'connected', 'directed', 'ordered', 'rooted'를 붙일 수 있습니다. 이진 트리와 연결 리스트는 root[n]: 1..9 as binary tree처럼 배열로 씁니다

stray-brace = 짝이 없는 닫는 중괄호입니다
unclosed-brace = 이 중괄호가 닫히지 않았습니다
bad-quotes = 따옴표를 닫아야 합니다. 이름 없는 고정된 단어는 비어 있거나 공백이 있으면 안 됩니다
bad-alphabet = 대괄호 안에는 [a-z], [가-힣], [.#]처럼 눈에 보이는 문자를 { $limit }개까지 나열하고, 대괄호를 닫아야 합니다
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
not-a-word = '{ $name }' 값은 글자로 된 문자열이나 배열이 아니어서 길이를 구할 수 없습니다

repeat-alone = repeat는 새 줄에서 시작해야 합니다
grid-alone = 격자는 한 줄에 따로 써야 합니다
needs-many = 이 규칙은 배열이나 반복 안의 값처럼 값이 여러 개일 때만 쓸 수 있습니다
needs-steady-range = 반복 전체에 distinct나 sorted를 적용하려면 값의 범위가 매번 같아야 합니다
rule-for-numbers = 이 규칙은 수, 시각, [a-z]{"{"}1..9{"}"} 같은 문자열에만 쓸 수 있습니다. 조각으로 된 문자열에서는 조각에 붙이고, 목록의 순서를 따르는 값은 subsequence of a로 써 주세요
rule-for-whole-numbers = 이 규칙은 정수에만 쓸 수 있습니다
rule-for-numbers-and-words = 이 규칙은 여기에 쓸 수 없습니다. 수, 문자열, 조각으로 된 문자열, 목록에서 고른 값, 반복 뒤에 써 주세요
rule-for-grids = 이 규칙은 grid[h][w]: [.#] once [SE] 같은 문자 격자와 b[m]: a once처럼 목록에서 고른 값에만 쓸 수 있습니다
all-once = 나머지 칸을 채울 문자가 하나는 있어야 합니다
forms-example = 각 형태는 줄을 바꾸거나 세미콜론으로 구분합니다: one of {"{"} push x: 1..9; pop {"}"}
rule-in-form = 'one of' 안에서는 문자열 하나에 sorted를, 조각으로 된 문자열에 distinct를 쓸 수 없습니다
unclear-form = 각 형태는 다른 형태와 겹치지 않는 고정된 단어나 수로 시작해야 합니다
stated-count = 반복 횟수가 입력에 있으면 repeat n이나 repeat i in 1..n으로 씁니다. 범위만 적는 것은 횟수가 입력에 없을 때이고, 이때는 상수만 쓸 수 있습니다
unclear-end = 이 반복이 어디서 끝나는지 알 수 없습니다. 맨 마지막이나 0, 0 같은 고정된 줄 앞에 두고, 반복마다 그 줄의 첫 값과 다른 값 하나로 시작해야 합니다
brackets-for-numbers = { $text } 부분은 문자 목록으로 읽힙니다. 수는 1..1000이나 0 | 1처럼 대괄호 없이, 문자는 [01]처럼 쉼표 없이 써 주세요
commas-for-choice = 쉼표 뒤는 다음 값으로 읽힙니다. 범위는 1..1000처럼, 여러 값 중 하나는 -1 | 0 | 1처럼 써 주세요
numbers-need-commas = { $text } 부분은 뺄셈으로 읽힙니다. 고정된 수는 -1, -1처럼 쉼표로 구분해 주세요
hidden-space = 따옴표 안의 단어에 보이지 않는 공백이 들어 있어 어떤 입력과도 맞지 않습니다. 단어를 다시 입력해 주세요
distinct-columns = 이렇게 쓰면 이름마다 따로 서로 다른 값이 됩니다. 칸의 좌표처럼 묶음이 서로 달라야 한다면 repeat k {"{"} r, c: 1..n {"}"} distinct로 써 주세요
times-name = 곱셈은 { $factor }*{ $name }처럼 써 주세요
quote-symbols = 기호가 든 단어는 "{ $word }"처럼 따옴표로 감싸 주세요
line-alone = 공백이 있는 문장이나 목록은 한 줄을 혼자 써야 합니다
bad-list = 배열 뒤의 'as'에는 "[1,2,3]"처럼 적는 방식을 예로 보여 주세요. 구분 기호는 값에 나올 수 없는 것이어야 합니다

not-a-condition = 조건은 where n % 2 == 0처럼 비교하는 식이어야 합니다
many-values = '{ $name }'에는 값이 여러 개 있습니다. { $name }[1]처럼 하나를 고르거나 sum({ $name })처럼 모아 주세요
needs-series = 여기에는 개수가 같은 여러 값이 필요합니다. 배열, 문자열, 또는 이미 끝난 반복 안의 값을 써 주세요
bad-place = 배열과 문자열에는 대괄호를 하나, 격자에는 두 개 쓰고, 그 안에는 수 하나가 와야 합니다
unknown-word = 비교하는 값에는 '{ $word }' 같은 것이 올 수 없습니다
condition-functions = 쓸 수 있는 함수는 sum(a), count(a, 9), count(a > 9), count(push), distinct(a), all(a > 0), any(a > 0), disjoint(a, b), previous(x), letters(s), words(s), min, max, gcd, abs, len, year, month, day입니다
other-words = 단어는 단어와만 비교할 수 있고, 수나 문자열의 한 글자와는 비교할 수 없습니다
name-twice = 앞에 '{ $name }' 이름의 값이 여러 개 있습니다. 이름을 서로 다르게 지어 주세요
expected-linked = 배열 뒤에는 as linked list나 as binary tree를 쓰거나, as "[1,2,3]"처럼 적는 방식을 보여 주세요. tree 앞에는 search, complete, full, perfect를 붙일 수 있습니다
linked-array = n: 0..100; root[n]: 1..9 as binary tree처럼 노드 값의 배열 뒤에 써야 합니다. 여러 개라면 repeat 안에 넣어 주세요
tree-values = 트리에는 수나 단순한 단어만, 탐색 트리에는 왼쪽부터 커지는 수만 담을 수 있습니다. null은 적지 않아도 알아서 들어갑니다
rule-in-alternative = 여러 종류 중 하나인 값에는 distinct나 sorted를 쓸 수 없습니다. where a != previous(a)처럼 값 뒤에 조건을 적어 주세요
word-order = 단어는 같은지 다른지만 비교할 수 있습니다. 순서가 필요하면 뒤에 sorted를 붙이거나, t: "00:00".."23:59"처럼 시각이나 날짜로 적어 주세요
word-in-word = 'in'은 문자열에서 글자 하나를 찾습니다. p의 모든 글자가 s에 있다면 letters(p) in s로, 하나도 없다면 disjoint(s, p)로 써 주세요
not-a-list = 'in' 뒤에는 앞에 나온 배열이나 문자열, 1..9 같은 범위, 또는 따옴표로 감싼 글자들이 와야 합니다
not-a-date = 여기에는 d: "2000.01.01".."2022.12.31" 같은 날짜가 와야 합니다
sets-example = 길이가 다른 목록은 where b in a나 where disjoint(a, b)로 비교합니다
loop-inside = { $name }(…) 안에는 'for'를 쓸 수 없습니다. any(a == 5), count(a > b), sum(a * a)처럼 배열의 이름을 쓰면 각 원소를 뜻합니다
loop-example = 위치마다 성립하는 조건은 where a[i] != a[i+1] for i in 1..n-1처럼 끝에 for를 적습니다. 위치는 1부터 셉니다
previous-example = t: 1..100 where t > previous(t)처럼 전체 범위를 적은 뒤 조건을 붙여 주세요
where-example = where a % 2 == 0이나 where g[i][j] == g[j][i] for i in 1..n, j in 1..n처럼 조건으로 적어 주세요
name-in-form = 한 형태의 값만 가리키려면 { $form }.{ $name }처럼 써 주세요
unknown-member = '{ $form }' 단어로 시작하는 형태에 이름이 '{ $name }'인 값이 없습니다
null-example = 여러 가지 중 하나는 1..9 | null처럼 | 기호로 적습니다
quote-word = 단어라면 "{ $word }"처럼 따옴표로 감싸 주세요
parts-example = 조각으로 된 문자열은 s: f"{"{"}[A-Z]{"}"}-{"{"}n: 1..99{"}"}"처럼 조각마다 중괄호로 감쌉니다. 시각은 t: "00:00".."23:59"처럼 씁니다
stamp-example = t: "00:00".."23:59"나 d: "2000-01-01".."2099-12-31"처럼 첫 시각이나 날짜와 마지막 것을 적어 주세요
bad-stamp = 따옴표로 감싼 범위의 양 끝은 "00:00".."23:59", "2000.01.01".."2022.12.31", "001".."999"처럼 같은 꼴로 적은 실제 시각, 날짜, 또는 0으로 채운 수여야 합니다
date-needs-quotes = { $text } 부분은 뺄셈으로 읽힙니다. 날짜는 "{ $text }"처럼 따옴표로 감싸 주세요
unclosed-string = 이 문자열이 닫히지 않았습니다
bad-separator = 문자열 안의 'as'에는 "1,2,3"이나 "123"처럼 값 사이에 오는 것을 보여 주세요
list-among-words = 여기서 '{ $name }' 부분은 그냥 단어로 읽힙니다. 그 목록의 값 중 하나라면 from { $name }처럼 써 주세요
except-list = 앞에 나온 목록이나 문자열의 값을 빼려면 둘 다 적은 뒤 where disjoint(a, b)처럼 조건을 써 주세요
bad-draw = a[1..i-1]처럼 목록의 일부에서 고를 때는 단순한 범위만 쓰고 규칙은 붙일 수 없습니다. subsequence에는 distinct를 쓸 수 없습니다
bad-source = 여기서는 이 값에서 고를 수 없습니다. 그 값이 있는 형태를 먼저 적어 주세요
draw-needs-count = { $name }[n]: permutation of { $source }처럼 값의 개수를 적어 주세요
range-as-count = 대괄호 안에는 개수 하나가 와야 합니다. n: { $range }; { $name }[n]: …처럼 개수에 먼저 이름을 붙여 주세요
bad-string = 'as string'은 한 글자씩인 반복을 이어 붙입니다. 반복마다 문자열 하나라면 'as strings'로 써 주세요
parts-need-f = { $text } 부분은 고정된 단어 하나로 읽힙니다. 조각으로 된 문자열이라면 f{ $text }처럼 앞에 f를 붙여 주세요
places-as-count = 대괄호 안에는 { $name }[{ $last }]처럼 개수 하나가 와야 합니다. 위치가 필요하면 { $name }[i in { $range }]처럼 써 주세요
place-0 = 위치는 a[1]이나 a[i] for i in 1..n처럼 1부터 셉니다
rule-as-condition = a[n]: 1..9 distinct sorted처럼 값의 범위 뒤에 적어 주세요
length-example = len({ $name })처럼 써 주세요
misused-item = 'for'로 지은 이름은 원소 하나여서 이렇게 쓸 수 없습니다. 원소 전체는 sum(a)처럼 목록의 이름으로, 다른 목록과 짝지으려면 count(a, a[i]) == b[i] for i in 1..n처럼 위치로 써 주세요. 각 문자열의 글자를 보려면 문자열과 조건을 반복 안에 넣어 주세요
length-of-parts = '{ $name }' 값은 여러 부분으로 된 문자열이어서 len을 쓸 수 없습니다. 이름 붙인 부분의 길이를 더해 주세요. 공백으로 이은 단어 w가 100자 이하라면 sum(len(w) + 1) <= 101입니다
length-of-drawn = '{ $name }' 값은 목록에서 고른 문자열이어서 len을 쓸 수 없습니다. [a-z]{"{"}1..9{"}"}처럼 글자를 직접 적고 where { $name } in { $source } 조건을 더해 주세요
count-of-piece = 문자열 하나에서 count는 글자 하나만 셉니다. 이어진 두 글자는 where s[i] != "a" or s[i+1] != "b" for i in 1..len(s)-1처럼 위치로 써 주세요
