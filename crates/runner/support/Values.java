package turnwise;

import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the arguments of one call, and writes its result. */
final class Values {
    /** Whether a null in the result is an empty list or tree. */
    boolean areNodes;

    private final String input;
    private final Map<Class<?>, Nodes> nodeClasses = new HashMap<>();
    private int at;
    private List<Object> firstNodes;
    private boolean hasNamedNode;

    Values(String input) {
        this.input = input;
    }

    private char peek() {
        while (input.charAt(at) == ',' || input.charAt(at) == '\n' || input.charAt(at) == '}') {
            at++;
        }
        return input.charAt(at);
    }

    void open() {
        peek();
        at++;
    }

    /** Whether the open list has another item. If not, it is closed. */
    boolean hasItem() {
        boolean isOver = peek() == ']';
        at += isOver ? 1 : 0;
        return !isOver;
    }

    void skipLine() {
        at = input.indexOf('\n', at);
    }

    int integer() {
        return (Integer) readSingle(int.class);
    }

    Object read(Type type) throws ReflectiveOperationException {
        if (type instanceof WildcardType) {
            return read(((WildcardType) type).getUpperBounds()[0]);
        }
        if (type instanceof ParameterizedType) {
            return readList(((ParameterizedType) type).getActualTypeArguments()[0]);
        }
        Type item = type instanceof Class ? ((Class<?>) type).getComponentType() : ((GenericArrayType) type).getGenericComponentType();
        if (item == null) {
            return peek() == '{' ? readNodes(nodes((Class<?>) type)) : readSingle((Class<?>) type);
        }
        List<Object> items = readList(item);
        Object array = Array.newInstance(raw(item), items.size());
        for (int index = 0; index < items.size(); index++) {
            Array.set(array, index, items.get(index));
        }
        return array;
    }

    private static Class<?> raw(Type type) {
        if (type instanceof GenericArrayType) {
            return Array.newInstance(raw(((GenericArrayType) type).getGenericComponentType()), 0).getClass();
        }
        return (Class<?>) (type instanceof Class ? type : ((ParameterizedType) type).getRawType());
    }

    private List<Object> readList(Type item) throws ReflectiveOperationException {
        List<Object> items = new ArrayList<>();
        for (open(); hasItem(); ) {
            items.add(read(item));
        }
        return items;
    }

    private Nodes nodes(Class<?> type) throws ReflectiveOperationException {
        if (!nodeClasses.containsKey(type)) {
            nodeClasses.put(type, new Nodes(type));
        }
        return nodeClasses.get(type);
    }

    private Object readNodes(Nodes kind) throws ReflectiveOperationException {
        at = input.indexOf(':', at) + 1;
        if (peek() != '[') {
            Object wanted = readSingle(kind.value.getType());
            hasNamedNode = true;
            for (Object node : firstNodes) {
                if (kind.value.get(node).equals(wanted)) {
                    return node;
                }
            }
            return null;
        }
        List<Object> nodes = new ArrayList<>();
        open();
        for (int place = 0; hasItem(); place++) {
            Object number = readSingle(kind.value.getType());
            if (number != null) {
                kind.add(nodes, place, number);
            }
        }
        firstNodes = firstNodes == null ? nodes : firstNodes;
        return nodes.isEmpty() ? null : nodes.get(0);
    }

    private Object readSingle(Class<?> type) {
        if (peek() == '"') {
            String text = readString();
            return type == String.class ? text : (Object) text.charAt(0);
        }
        int start = at;
        while (",]}\n".indexOf(input.charAt(at)) < 0) {
            at++;
        }
        String word = input.substring(start, at);
        if (word.equals("null")) return null;
        if (type == int.class || type == Integer.class) return Integer.valueOf(word);
        if (type == long.class || type == Long.class) return Long.valueOf(word);
        if (type == short.class || type == Short.class) return Short.valueOf(word);
        if (type == byte.class || type == Byte.class) return Byte.valueOf(word);
        if (type == float.class || type == Float.class) return Float.valueOf(word);
        if (type == double.class || type == Double.class) return Double.valueOf(word);
        return Boolean.valueOf(word);
    }

    private String readString() {
        StringBuilder text = new StringBuilder();
        for (at++; input.charAt(at) != '"'; at++) {
            if (input.charAt(at) != '\\') {
                text.append(input.charAt(at));
            } else if (input.charAt(++at) == 'u') {
                text.append((char) Integer.parseInt(input.substring(at + 1, at + 5), 16));
                at += 4;
            } else {
                text.append("\"\\\b\f\n\r\t".charAt("\"\\bfnrt".indexOf(input.charAt(at))));
            }
        }
        at++;
        return text.toString();
    }

    StringBuilder write(Object value, StringBuilder text) throws ReflectiveOperationException {
        Object items = value instanceof Collection ? ((Collection<?>) value).toArray() : value;
        if (value == null) {
            text.append(areNodes && !hasNamedNode ? "[]" : "null");
        } else if (value instanceof Number || value instanceof Boolean) {
            text.append(value);
        } else if (items.getClass().isArray()) {
            text.append('[');
            for (int index = 0; index < Array.getLength(items); index++) {
                write(Array.get(items, index), text.append(index == 0 ? "" : ","));
            }
            text.append(']');
        } else if (!Nodes.isNode(value.getClass())) {
            writeString(value.toString(), text);
        } else if (hasNamedNode) {
            text.append(nodes(value.getClass()).value.get(value));
        } else {
            nodes(value.getClass()).write(value, text);
        }
        return text;
    }

    private static void writeString(String string, StringBuilder text) {
        text.append('"');
        for (char letter : string.toCharArray()) {
            if (letter < ' ') {
                text.append(String.format("\\u%04x", (int) letter));
            } else {
                text.append(letter == '"' || letter == '\\' ? "\\" : "").append(letter);
            }
        }
        text.append('"');
    }
}
