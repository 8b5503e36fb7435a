package kiln.present;

import java.util.List;

/** A value reduced to what is worth showing, ready to be written in C++ notation or as JSON. */
public sealed interface Shown {
    /** A value with no parts, in both notations. */
    record Atom(String cpp, String json) implements Shown {}

    record Sequence(List<Shown> elements) implements Shown {}

    record Member(String name, Shown value) {}

    record Members(List<Member> members) implements Shown {}

    default String toText(boolean asJson) {
        var text = new StringBuilder();
        write(this, asJson, text);
        return text.toString();
    }

    private static void write(Shown shown, boolean asJson, StringBuilder text) {
        String separator = "";
        switch (shown) {
            case Atom(String cpp, String json) -> text.append(asJson ? json : cpp);
            case Sequence(List<Shown> elements) -> {
                text.append(asJson ? '[' : '{');
                for (Shown element : elements) {
                    write(element, asJson, text.append(separator));
                    separator = ", ";
                }
                text.append(asJson ? ']' : '}');
            }
            case Members(List<Member> members) -> {
                text.append('{');
                for (Member member : members) {
                    text.append(separator)
                            .append(asJson ? Quoting.json(member.name) + ": " : "." + member.name + " = ");
                    write(member.value, asJson, text);
                    separator = ", ";
                }
                text.append('}');
            }
        }
    }
}
