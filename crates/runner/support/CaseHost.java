package turnwise;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/**
 * Runs a solution once for each request, in one JVM. Each case has a class loader of its own, so
 * static fields start afresh. After a case that leaves the JVM changed, the host exits as the
 * solution would have, and the checker starts another.
 *
 * <p>The standard streams are the real ones: the checker rewinds them between cases. The protocol
 * is described in src/warm.rs. The code keeps to Java 8.
 */
public final class CaseHost {
    /** The solution's class files, by the names of their classes. */
    static final Map<String, byte[]> CLASSES = new HashMap<>();

    private static final Thread MAIN = Thread.currentThread();
    private static final InputStream IN = new FileInputStream(FileDescriptor.in);
    private static final OutputStream OUT = new FileOutputStream(FileDescriptor.out);
    private static final OutputStream ERR = new FileOutputStream(FileDescriptor.err);
    private static final InputStream[] PROBES = {
        IN, new FileInputStream(FileDescriptor.out), new FileInputStream(FileDescriptor.err),
    };

    /** What this case passed to System.exit, if it has called it. */
    private static volatile Integer exitStatus;

    private CaseHost() {}

    /** Takes a jar or a folder of classes, and the entry class. For a jar's own, that is empty. */
    public static void main(String[] arguments) throws Exception {
        File path = new File(arguments[0]);
        String own = path.isFile() ? readJar(path) : null;
        String entry = arguments[1].isEmpty() ? own : arguments[1];
        readFolder(path, "");
        redirectExits();
        entryMethod(entry);
        serve(() -> runCase(entry));
    }

    /** Answers each request with the exit status that the task returns. */
    static void serve(Callable<Integer> task) throws Exception {
        InputStream requests;
        OutputStream replies;
        String greeting = "ready";
        if (File.separatorChar == '/') {
            requests = new FileInputStream("/dev/fd/3");
            replies = new FileOutputStream("/dev/fd/4", true);
        } else {
            byte[] line = new byte[100];
            String[] address = new String(line, 0, IN.read(line), "UTF-8").split(" ");
            Socket checker = new Socket(Proxy.NO_PROXY);
            checker.connect(new InetSocketAddress("127.0.0.1", Integer.parseInt(address[0])));
            requests = checker.getInputStream();
            replies = checker.getOutputStream();
            greeting = address[1];
        }
        replies.write((greeting + "\n").getBytes(StandardCharsets.UTF_8));

        while (requests.read() >= 0) {
            long heapBefore = heapInUse();
            int status = task.call();
            if (!areStreamsOpen() || Thread.activeCount() > 1) {
                System.exit(status);
            }
            long memory = Math.max(heapInUse() - heapBefore, 0);
            replies.write((status + " " + memory + "\n").getBytes(StandardCharsets.UTF_8));
        }
    }

    /** Stands in for System.exit. It unwinds the case, and nothing printed on the way counts. */
    public static void exit(int status) {
        if (exitStatus != null || Thread.currentThread() != MAIN || Thread.activeCount() > 1) {
            System.exit(exitStatus == null ? status : exitStatus);
        }
        exitStatus = File.separatorChar == '/' ? status & 0xff : status;
        throw new Error("exit");
    }

    static int runCase(String entry) throws Exception {
        exitStatus = null;
        System.setIn(new BufferedInputStream(new CaseInput()));
        System.setOut(new PrintStream(new BufferedOutputStream(new CaseOutput(OUT), 128), true));
        System.setErr(new PrintStream(new BufferedOutputStream(new CaseOutput(ERR), 128), true));
        int status = 0;
        try {
            entryMethod(entry).invoke(null, (Object) new String[0]);
        } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
            if (exitStatus == null) {
                System.err.print("Exception in thread \"main\" ");
                thrown.getCause().printStackTrace();
            }
            status = 1;
        } catch (Error thrownByInitializer) {
            thrownByInitializer.printStackTrace();
            status = 1;
        }
        Thread.interrupted();
        while (joinAnotherThread()) {
            // It may have started more.
        }
        return exitStatus == null ? status : exitStatus;
    }

    private static Method entryMethod(String entry) throws ReflectiveOperationException {
        MAIN.setContextClassLoader(new CaseLoader());
        Method main = MAIN.getContextClassLoader().loadClass(entry).getMethod("main", String[].class);
        main.setAccessible(true);
        return main;
    }

    private static boolean joinAnotherThread() throws InterruptedException {
        Thread[] threads = new Thread[Thread.activeCount() + 1];
        Thread.enumerate(threads);
        for (Thread thread : threads) {
            if (thread != null && thread != MAIN && !thread.isDaemon()) {
                thread.join();
                return true;
            }
        }
        return false;
    }

    /** On Windows, FileDescriptor.valid stays true for a standard stream that has been closed. */
    private static boolean areStreamsOpen() {
        try {
            for (InputStream probe : PROBES) {
                probe.available();
            }
            return true;
        } catch (IOException closed) {
            return false;
        }
    }

    private static long heapInUse() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    private static String readJar(File path) throws IOException {
        try (JarFile jar = new JarFile(path)) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                byte[] bytes = new byte[(int) entry.getSize()];
                new DataInputStream(jar.getInputStream(entry)).readFully(bytes);
                addClass(entry.getName().replace('/', '.'), bytes);
            }
            return jar.getManifest().getMainAttributes().getValue("Main-Class");
        }
    }

    private static void readFolder(File folder, String prefix) throws IOException {
        for (File file : folder.isDirectory() ? folder.listFiles() : new File[0]) {
            if (file.isFile()) {
                addClass(prefix + file.getName(), Files.readAllBytes(file.toPath()));
            }
            readFolder(file, prefix + file.getName() + ".");
        }
    }

    private static void addClass(String fileName, byte[] bytes) {
        if (fileName.endsWith(".class")) {
            CLASSES.put(fileName.substring(0, fileName.length() - ".class".length()), bytes);
        }
    }

    static void redirectExits() throws IOException {
        Map<String, byte[]> redirected = new HashMap<>();
        for (Map.Entry<String, byte[]> entry : CLASSES.entrySet()) {
            if (!entry.getKey().startsWith("kotlin.")) {
                ExitRedirect redirect = new ExitRedirect(entry.getValue());
                if (redirect.usesDescriptors()) {
                    return;
                }
                redirected.put(entry.getKey(), redirect.apply());
            }
        }
        CLASSES.putAll(redirected);
    }

    private static final class CaseLoader extends ClassLoader {
        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve)
                throws ClassNotFoundException {
            byte[] bytes = CLASSES.get(name);
            if (bytes == null) {
                return Class.forName(name, false, getParent());
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
        }
    }

    /** Closing it, as solutions like to, leaves the real stream open for the next case. */
    private static final class CaseInput extends FilterInputStream {
        CaseInput() {
            super(IN);
        }

        @Override
        public void close() {}
    }

    /** The same for output. The streams around it already refuse to work once closed. */
    private static final class CaseOutput extends OutputStream {
        private final OutputStream real;

        CaseOutput(OutputStream real) {
            this.real = real;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            if (exitStatus == null) {
                real.write(bytes, offset, length);
            }
        }
    }
}
