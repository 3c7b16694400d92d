// As LeetCode defines it, for C and C++.
struct TreeNode {
    int val;
    struct TreeNode *left, *right;
#ifdef __cplusplus
    TreeNode(int value = 0, TreeNode *first = nullptr, TreeNode *second = nullptr) : val(value), left(first), right(second) {}
#endif
};
