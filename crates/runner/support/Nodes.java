package turnwise;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** A solution's class of the nodes of a linked list or a binary tree. */
final class Nodes {
    final Field value;
    private final Field[] links;
    private final Constructor<?> constructor;
    private final Object[] zeros;

    Nodes(Class<?> type) throws ReflectiveOperationException {
        value = field(type, "val");
        boolean isList = type.getSimpleName().equals("ListNode");
        links = isList ? new Field[] {field(type, "next")} : new Field[] {field(type, "left"), field(type, "right")};
        Constructor<?> shortest = null;
        for (Constructor<?> each : type.getDeclaredConstructors()) {
            shortest = shortest == null || each.getParameterCount() < shortest.getParameterCount() ? each : shortest;
        }
        constructor = shortest;
        constructor.setAccessible(true);
        zeros = new Object[constructor.getParameterCount()];
        for (int index = 0; index < zeros.length; index++) {
            zeros[index] = Array.get(Array.newInstance(constructor.getParameterTypes()[index], 1), 0);
        }
    }

    static boolean isNode(Class<?> type) {
        return type.getName().endsWith("ListNode") || type.getName().endsWith("TreeNode");
    }

    private static Field field(Class<?> type, String name) throws NoSuchFieldException {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    /** Makes the node that has this place in the order of levels, where nulls count, and adds it to those before. */
    void add(List<Object> nodes, int place, Object number) throws ReflectiveOperationException {
        Object node = constructor.newInstance(zeros);
        value.set(node, number);
        if (place > 0) {
            links[(place - 1) % links.length].set(nodes.get((place - 1) / links.length), node);
        }
        nodes.add(node);
    }

    void write(Object first, StringBuilder text) throws IllegalAccessException {
        List<Object> nodes = new ArrayList<>(Collections.singleton(first));
        List<Integer> parents = new ArrayList<>(Collections.singleton(-1));
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        seen.add(first);
        int end = text.append('[').append(value.get(first)).length();
        for (int place = 0; place < nodes.size(); place++) {
            for (Field link : links) {
                Object node = link.get(nodes.get(place));
                if (node == null) {
                    text.append(",null");
                    continue;
                }
                // A node that is only shared is not its own ancestor.
                for (int above = seen.add(node) ? -1 : place; above >= 0; above = parents.get(above)) {
                    if (nodes.get(above) == node) {
                        text.append(",cycle]");
                        return;
                    }
                }
                end = text.append(',').append(value.get(node)).length();
                nodes.add(node);
                parents.add(place);
            }
        }
        text.setLength(end);
        text.append(']');
    }
}
