unknown-judge = 채점 사이트는 { $ids } 중에서 고릅니다
judge-name = { $id ->
        [boj] 백준
        [programmers] 프로그래머스
        [leetcode] LeetCode
        [swea] SW Expert Academy
        [atcoder] AtCoder
        [exact] 그 밖의 사이트(언어별 추가분 없음)
       *[other] 그 밖의 사이트
    }
