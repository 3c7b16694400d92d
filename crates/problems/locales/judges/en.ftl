unknown-judge = the judges are { $ids }
judge-name = { $id ->
        [boj] Baekjoon
        [programmers] Programmers
        [leetcode] LeetCode
        [swea] SW Expert Academy
        [atcoder] AtCoder
        [exact] Another, with no allowances
       *[other] Another
    }
