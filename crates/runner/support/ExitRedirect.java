package turnwise;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/**
 * Points a class's calls of System.exit at CaseHost.exit. Only the constant pool changes (JVMS
 * 4.4): two constants that name the host are appended, and one reference gets a new owner.
 */
final class ExitRedirect {
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int METHOD = 10;
    /** The size of a constant after its tag, by tag. Text is longer by its length. */
    private static final int[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    private static final int COUNT_OFFSET = 8;

    private final ByteBuffer file;
    /** Where each constant's tag is. */
    private final int[] offsets;
    private int poolEnd = COUNT_OFFSET + 2;

    ExitRedirect(byte[] classFile) {
        file = ByteBuffer.wrap(classFile.clone());
        offsets = new int[file.getChar(COUNT_OFFSET)];
        for (int index = 1; index < offsets.length; index++) {
            offsets[index] = poolEnd;
            int tag = file.get(poolEnd);
            poolEnd += 1 + SIZES[tag] + (tag == UTF8 ? field(index, 0) : 0);
            index += tag == LONG || tag == DOUBLE ? 1 : 0;
        }
    }

    /** Whether the class could write past System.out while an exit unwinds it. */
    boolean usesDescriptors() {
        for (int index = 1; index < offsets.length; index++) {
            if (is(index, CLASS) && nameOf(index).equals("java/io/FileDescriptor")) {
                return true;
            }
        }
        return false;
    }

    byte[] apply() throws IOException {
        int hostName = offsets.length;
        int hostClass = hostName + 1;
        for (int index = 1; index < offsets.length; index++) {
            if (is(index, METHOD) && nameOf(field(index, 1)).equals("exit")
                    && nameOf(field(index, 0)).equals("java/lang/System")) {
                file.putChar(offsets[index] + 1, (char) hostClass);
            }
        }
        file.putChar(COUNT_OFFSET, (char) (hostClass + 1));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream result = new DataOutputStream(bytes);
        result.write(file.array(), 0, poolEnd);
        result.writeByte(UTF8);
        result.writeUTF("turnwise/CaseHost");
        result.writeByte(CLASS);
        result.writeShort(hostName);
        result.write(file.array(), poolEnd, file.capacity() - poolEnd);
        return bytes.toByteArray();
    }

    private boolean is(int index, int tag) {
        return offsets[index] != 0 && file.get(offsets[index]) == tag;
    }

    private int field(int index, int position) {
        return file.getChar(offsets[index] + 1 + 2 * position);
    }

    /** The name in a class constant or a name-and-type constant. */
    private String nameOf(int index) {
        int text = field(index, 0);
        return new String(file.array(), offsets[text] + 3, field(text, 0), StandardCharsets.UTF_8);
    }
}
