package turnwise;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Calls a function-style solution, and prints its result. src/build/harness/mod.rs has the rules. */
public final class Call {
    private final Values values;
    private final int changed;
    private final boolean surveys;

    private Call(String request) throws ReflectiveOperationException {
        values = new Values(request);
        values.open();
        changed = values.integer();
        values.areNodes = values.integer() != 0;
        surveys = values.integer() != 0;
        values.skipLine();
    }

    /** Takes the folder or jar of the classes. In a host, they are those of the thread's class loader. */
    public static void main(String[] folder) throws Throwable {
        ClassLoader loader = folder.length == 0
                ? Thread.currentThread().getContextClassLoader()
                : new URLClassLoader(new URL[] {new File(folder[0]).getCanonicalFile().toURI().toURL()});
        String[] words = System.getenv("TURNWISE_CALL").split(" ");
        String[] numbers = words[2].split(",");
        int[] counts = new int[numbers.length];
        for (int index = 0; index < counts.length; index++) {
            counts[index] = Integer.parseInt(numbers[index]);
        }
        PrintStream output = System.out;
        PrintStream printed = new PrintStream(new BufferedOutputStream(System.err));
        System.setOut(printed);
        try {
            String input = input();
            for (int start = 0, end; start < input.length(); start = end + 1) {
                end = input.indexOf("\n\n", start) + 1;
                end = end == 0 ? input.length() : end;
                Call call = new Call(input.substring(start, end));
                Class<?> owner = loader.loadClass(words[0]);
                StringBuilder text = words[1].equals("-") ? call.ofClass(owner, counts) : call.ofFunction(owner, words[1], counts[0]);
                output.write(text.append('\n').toString().getBytes(StandardCharsets.UTF_8));
            }
        } catch (InvocationTargetException thrown) {
            throw withoutOurFrames(thrown.getCause());
        } finally {
            printed.flush();
            output.flush();
        }
    }

    private static String input() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        byte[] block = new byte[8192];
        for (int count; (count = System.in.read(block)) > 0; ) {
            bytes.write(block, 0, count);
        }
        return bytes.toString("UTF-8");
    }

    private StringBuilder ofFunction(Class<?> owner, String name, int count) throws ReflectiveOperationException {
        Method method = pick(owner.getDeclaredMethods(), name, count);
        Object[] arguments = arguments(method.getGenericParameterTypes());
        Object result = method.invoke(Modifier.isStatic(method.getModifiers()) ? null : instance(owner, 0), arguments);
        return values.write(changed < 0 ? result : arguments[changed], new StringBuilder());
    }

    private StringBuilder ofClass(Class<?> owner, int[] counts) throws ReflectiveOperationException {
        Object made = instance(owner, counts[0]);
        String[] names = (String[]) values.read(String[].class);
        Method[] methods = new Method[names.length];
        Type[][] types = new Type[names.length][];
        StringBuilder text = new StringBuilder("[null");
        for (values.open(); values.hasItem(); values.hasItem()) {
            values.open();
            int which = values.integer();
            boolean keepsResult = values.integer() != 0;
            if (methods[which] == null) {
                methods[which] = pick(owner.getDeclaredMethods(), names[which], counts[which + 1]);
                types[which] = methods[which].getGenericParameterTypes();
            }
            try {
                Object result = methods[which].invoke(made, arguments(types[which]));
                values.write(keepsResult ? result : null, text.append(','));
            } catch (InvocationTargetException thrown) {
                if (!surveys || thrown.getCause() instanceof VirtualMachineError) {
                    throw thrown;
                }
                text.append(",thrown");
            }
        }
        return text.append(']');
    }

    /** Of those with this name and so many parameters, a public one. With no name, any will do. */
    private static <T extends Executable> T pick(T[] all, String name, int count) {
        T found = null;
        for (T each : all) {
            boolean fits = (name == null || each.getName().equals(name)) && each.getParameterCount() == count && !each.isSynthetic();
            if (fits && (found == null || Modifier.isPublic(each.getModifiers()))) {
                found = each;
            }
        }
        found.setAccessible(true);
        return found;
    }

    private Object[] arguments(Type[] types) throws ReflectiveOperationException {
        Object[] arguments = new Object[types.length];
        for (int index = 0; index < types.length; index++) {
            arguments[index] = values.read(types[index]);
        }
        return arguments;
    }

    /** Reads so many arguments for it. An inner class gets an object of its outer class before those. */
    private Object instance(Class<?> owner, int count) throws ReflectiveOperationException {
        Class<?> outer = Modifier.isStatic(owner.getModifiers()) ? null : owner.getDeclaringClass();
        Constructor<?> constructor = pick(owner.getDeclaredConstructors(), null, outer == null ? count : count + 1);
        Type[] types = constructor.getGenericParameterTypes();
        Object[] own = arguments(Arrays.copyOfRange(types, types.length - count, types.length));
        if (outer == null) {
            return constructor.newInstance(own);
        }
        Object[] all = new Object[count + 1];
        all[0] = instance(outer, 0);
        System.arraycopy(own, 0, all, 1, count);
        return constructor.newInstance(all);
    }

    private static Throwable withoutOurFrames(Throwable thrown) {
        StackTraceElement[] frames = thrown.getStackTrace();
        int own = 0;
        while (own < frames.length && !frames[own].getClassName().contains(".reflect.")) {
            own++;
        }
        thrown.setStackTrace(Arrays.copyOf(frames, own));
        return thrown;
    }
}
