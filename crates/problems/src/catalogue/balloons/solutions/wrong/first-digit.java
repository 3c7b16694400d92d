import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        int n = Integer.parseInt(br.readLine().trim());
        String[] papers = br.readLine().split(" ");
        Deque<Integer> balloons = new ArrayDeque<>();
        for (int i = 1; i <= n; i++) balloons.add(i);

        StringBuilder sb = new StringBuilder();
        while (true) {
            Integer number = balloons.poll();
            sb.append(number).append(" ");
            if (balloons.isEmpty()) break;
            String paper = papers[number - 1];
            if (paper.charAt(0) == '-') {
                int count = paper.charAt(1) - '0';
                while (count-- > 0) balloons.addFirst(balloons.pollLast());
            } else {
                int count = Integer.parseInt(paper) - 1;
                while (count-- > 0) balloons.addLast(balloons.pollFirst());
            }
        }
        System.out.println(sb.toString().trim());
    }
}
