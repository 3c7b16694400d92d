package turnwise;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Compiles edited sources in memory, and runs them as CaseHost does. A compiler that has run before
 * takes a tenth of the time. src/variants.rs has the rules.
 */
public final class VariantHost {
    private static final int OUT_OF_TIME = 124;
    private static final int NOT_LOADED = 125;
    private static final int HEADER_BYTES = 80;
    private static final OutputStream ERR = new FileOutputStream(FileDescriptor.err);

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final JavaFileManager files = new InMemory(compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8));
    private final String folder;
    private final String entry;
    private final RandomAccessFile choice;
    private long loaded = -1;

    private VariantHost(String[] arguments) throws IOException {
        folder = arguments[0];
        entry = arguments[1];
        choice = new RandomAccessFile(new File(folder, "turnwise-choice"), "r");
    }

    /** Takes the build folder and the entry class. */
    public static void main(String[] arguments) throws Exception {
        CaseHost.serve(new VariantHost(arguments)::answer);
    }

    private int answer() throws Exception {
        choice.seek(0);
        long[] header = Arrays.stream(read(HEADER_BYTES).trim().split(" ")).mapToLong(Long::parseLong).toArray();
        StringBuilder report = new StringBuilder();
        int status = NOT_LOADED;
        if (header[1] < 0) {
            status = compile(read(choice.length() - HEADER_BYTES), report) ? 0 : 1;
            loaded = status == 0 ? header[0] : -1;
        } else if (header[0] == loaded) {
            Probe.begin((int) header[1], (int) header[2], (int) header[3], header[4], header[5] != 0);
            status = CaseHost.runCase(entry);
            status = Probe.end(report) ? status : OUT_OF_TIME;
        }
        ERR.write(report.toString().getBytes(StandardCharsets.UTF_8));
        return status;
    }

    private String read(long length) throws IOException {
        byte[] bytes = new byte[(int) length];
        choice.readFully(bytes);
        return new String(bytes, StandardCharsets.UTF_8);
    }

    private boolean compile(String text, StringBuilder errors) throws IOException {
        JavaFileObject source = new SimpleJavaFileObject(URI.create("source:///Main.java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoresErrors) {
                return text;
            }

            @Override
            public boolean isNameCompatible(String name, Kind kind) {
                return true;
            }
        };
        List<String> options = Arrays.asList(
                "-proc:none", "-nowarn", "-g:none", "-XDstringConcat=inline", "-Xmaxerrs", "100000",
                "-cp", System.getProperty("java.class.path"), "-sourcepath", folder);
        DiagnosticCollector<JavaFileObject> said = new DiagnosticCollector<>();
        CaseHost.CLASSES.clear();
        boolean isCompiled = compiler.getTask(null, files, said, options, null, Collections.singleton(source)).call();
        for (Diagnostic<?> each : said.getDiagnostics()) {
            if (each.getKind() == Diagnostic.Kind.ERROR) {
                errors.append("source:" + each.getLineNumber() + ": error\n");
            }
        }
        CaseHost.redirectExits();
        return isCompiled;
    }

    private static final class InMemory extends ForwardingJavaFileManager<JavaFileManager> {
        InMemory(JavaFileManager files) {
            super(files);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(Location place, String name, JavaFileObject.Kind kind, FileObject from) {
            return new SimpleJavaFileObject(URI.create("class:///Main.class"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return new ByteArrayOutputStream() {
                        @Override
                        public void close() {
                            CaseHost.CLASSES.put(name, toByteArray());
                        }
                    };
                }
            };
        }
    }
}
