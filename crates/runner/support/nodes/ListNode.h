// As LeetCode defines it, for C and C++.
struct ListNode {
    int val;
    struct ListNode *next;
#ifdef __cplusplus
    ListNode(int value = 0, ListNode *rest = nullptr) : val(value), next(rest) {}
#endif
};
