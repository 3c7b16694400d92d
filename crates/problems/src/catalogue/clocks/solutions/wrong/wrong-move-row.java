import java.io.*;
import java.util.*;

public class Main {
    static int[][] moves = {
        {0, 1, 3, 4}, {0, 1, 2}, {1, 2, 4, 5}, {0, 3, 6}, {1, 3, 4, 5, 7},
        {2, 5, 8}, {3, 4, 6, 7}, {6, 7, 8}, {4, 5, 6, 8},
    };
    static int[] clock = new int[9];

    static void search(int move, String path) {
        // No later move turns A, B or C.
        if (move >= 4 && move <= 6 && clock[move - 4] != 0) return;
        if (move == 9) {
            for (int c : clock) if (c != 0) return;
            System.out.println(path.trim());
            return;
        }
        for (int times = 0; times < 4; times++) {
            search(move + 1, path);
            for (int c : moves[move]) clock[c] = (clock[c] + 1) % 4;
            path += (move + 1) + " ";
        }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        for (int i = 0; i < 3; i++) {
            StringTokenizer st = new StringTokenizer(br.readLine());
            for (int j = 0; j < 3; j++) clock[i * 3 + j] = Integer.parseInt(st.nextToken());
        }
        search(0, "");
    }
}
