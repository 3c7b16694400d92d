import java.util.Scanner;

public class Solution {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int T = sc.nextInt();
        for (int tc = 1; tc <= T; tc++) {
            int[] top = new int[4];
            int K = sc.nextInt();
            int[][] m = new int[4][8];
            for (int[] row : m) for (int j = 0; j < 8; j++) row[j] = sc.nextInt();
            while (K-- > 0) {
                int n = sc.nextInt() - 1, d = sc.nextInt();
                int l = n, r = n;
                while (l > 0 && m[l][(top[l] + 6) % 8] != m[l - 1][(top[l - 1] + 2) % 8]) l--;
                while (r < 3 && m[r][(top[r] + 2) % 8] != m[r + 1][(top[r + 1] + 6) % 8]) r++;
                for (int i = l; i <= r; i++) top[i] = (top[i] + 8 + ((i + n) % 2 == 0 ? -d : d)) % 8;
            }
            int score = 0;
            for (int i = 0; i < 4; i++) score += m[i][top[i]] << i;
            System.out.println("#" + tc + " " + score);
        }
    }
}
