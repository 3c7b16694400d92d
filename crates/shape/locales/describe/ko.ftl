place = { $name } 값
no-number = 수(다만 앞의 값들 때문에 가능한 수가 없음)
range = { $low } 이상 { $high } 이하의 정수
range-except = { PARTICLE($except, "이", "가") } 아닌 { $low } 이상 { $high } 이하의 정수
only = { $value }
one-of = { $others } 또는 { $last }
word = { PARTICLE($letters, "으로", "로") } 이루어진, 공백 없는 길이 { $length }의 문자열
decimal = 소수점 아래 { $places }자리까지 적은 { $low } 이상 { $high } 이하의 수
