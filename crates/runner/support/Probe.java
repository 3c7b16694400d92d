package turnwise;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;

/** What an edited source may call. src/variants.rs has the rules. */
public final class Probe {
    /** A case with fewer steps is never late: it is the JVM that has paused. */
    private static final long FEW_TICKS = 30_000;

    public static int variant;

    private static long[] counts = new long[64];
    private static long[] times = new long[64];
    private static int last = -1;
    private static int countdown;
    private static int amount;
    private static long since;
    private static long ticks;
    private static long stop;
    private static boolean isTimed;
    private static boolean isLate;

    private Probe() {}

    static void begin(int chosen, int nth, int nudge, long microseconds, boolean timed) {
        if (last >= 0) {
            Arrays.fill(counts, 0);
            Arrays.fill(times, 0);
        }
        variant = chosen;
        countdown = nth;
        amount = nudge;
        isTimed = timed;
        last = -1;
        ticks = 0;
        isLate = false;
        stop = System.nanoTime() + 1000 * microseconds;
    }

    /** Reports the hits, and returns whether the case was in time. */
    static boolean end(StringBuilder report) {
        if (last >= 0) {
            chargeLast();
            for (int index = 0; index < counts.length; index++) {
                if (counts[index] > 0) {
                    report.append("turnwise-hit " + index + " " + counts[index] + " " + times[index] + "\n");
                }
            }
            report.append("turnwise-last " + last + "\n");
        }
        return !isLate;
    }

    /** A thread cannot be stopped from outside, so each loop and method calls this. */
    public static void tick() {
        if (isLate || ((++ticks & 255) == 0 && ticks > FEW_TICKS && System.nanoTime() > stop)) {
            isLate = true;
            throw new Late();
        }
    }

    public static void hit(int statement) {
        chargeLast();
        if (statement >= counts.length) {
            counts = Arrays.copyOf(counts, 2 * statement);
            times = Arrays.copyOf(times, 2 * statement);
        }
        counts[statement]++;
        last = statement;
    }

    private static void chargeLast() {
        if (isTimed) {
            long now = System.nanoTime();
            if (last >= 0) {
                times[last] += now - since;
            }
            since = now;
        }
    }

    public static int nudge() {
        return --countdown == 0 ? amount : 0;
    }

    public static int seen(int number, int value) {
        return seen(number, (Integer) value);
    }

    public static long seen(int number, long value) {
        return seen(number, (Long) value);
    }

    public static double seen(int number, double value) {
        return seen(number, (Double) value);
    }

    public static char seen(int number, char value) {
        return seen(number, (Character) value);
    }

    public static <T> T seen(int number, T value) {
        if (value == null || value instanceof Number || value instanceof Boolean) {
            say("value", number, value);
        } else if (value instanceof Character) {
            say("value", number, "'" + value + "'");
        } else if (value instanceof CharSequence) {
            int length = ((CharSequence) value).length();
            say(length <= 30 ? "value" : "length", number, length <= 30 ? "\"" + value + "\"" : length);
        } else if (value instanceof Collection) {
            say("length", number, ((Collection<?>) value).size());
        } else if (value instanceof Map) {
            say("length", number, ((Map<?, ?>) value).size());
        } else if (value.getClass().isArray()) {
            say("length", number, Array.getLength(value));
        }
        return value;
    }

    private static void say(String what, int number, Object value) {
        System.err.println("turnwise-" + what + " " + number + " " + value);
    }

    private static final class Late extends Error {
        private static final long serialVersionUID = 1;

        Late() {
            super(null, null, false, false);
        }
    }
}
