import java.io.*;

public class Main {
    static boolean[][] on = new boolean[12][12];
    static int[] dx = {0, 0, 0, 1, -1}, dy = {0, 1, -1, 0, 0};

    static void press(int x, int y) {
        for (int d = 0; d < 5; d++) on[x + dx[d]][y + dy[d]] ^= true;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        char[][] room = new char[10][];
        for (int i = 0; i < 10; i++) room[i] = br.readLine().toCharArray();
        int best = -1;
        for (int mask = 0; mask < 1023; mask++) {
            for (int i = 0; i < 10; i++) for (int j = 0; j < 10; j++) on[i + 1][j + 1] = room[i][j] == 'O';
            int count = 0;
            for (int i = 1; i <= 10; i++) {
                for (int j = 1; j <= 10; j++) {
                    if (i == 1 ? (mask >> (j - 1) & 1) == 1 : on[i - 1][j]) {
                        press(i, j);
                        count++;
                    }
                }
            }
            boolean dark = true;
            for (int j = 1; j <= 10; j++) if (on[10][j]) dark = false;
            if (dark && (best == -1 || count < best)) best = count;
        }
        System.out.println(best);
    }
}
