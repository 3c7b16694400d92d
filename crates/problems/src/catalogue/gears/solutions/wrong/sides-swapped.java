import java.io.*;
import java.util.*;

public class Main {
    static char[][] gear = new char[4][];

    static void rotate(char[] g, int dir) {
        if (dir == 1) {
            char last = g[7];
            for (int i = 7; i > 0; i--) g[i] = g[i - 1];
            g[0] = last;
        } else if (dir == -1) {
            char first = g[0];
            for (int i = 0; i < 7; i++) g[i] = g[i + 1];
            g[7] = first;
        }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        for (int i = 0; i < 4; i++) gear[i] = br.readLine().trim().toCharArray();
        int k = Integer.parseInt(br.readLine().trim());
        for (int t = 0; t < k; t++) {
            StringTokenizer st = new StringTokenizer(br.readLine());
            int num = Integer.parseInt(st.nextToken()) - 1;
            int dir = Integer.parseInt(st.nextToken());
            int[] dirs = new int[4];
            dirs[num] = dir;
            for (int i = num + 1; i < 4 && gear[i - 1][6] != gear[i][2]; i++) dirs[i] = -dirs[i - 1];
            for (int i = num - 1; i >= 0 && gear[i][6] != gear[i + 1][2]; i--) dirs[i] = -dirs[i + 1];
            for (int i = 0; i < 4; i++) rotate(gear[i], dirs[i]);
        }
        int score = 0;
        for (int i = 0; i < 4; i++) score += (gear[i][0] - '0') << i;
        System.out.println(score);
    }
}
