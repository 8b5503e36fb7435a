package kiln.bake;

/** An expression for a baked value, with a gap for the name of its type. */
record Value(String before, String after) {
    /** A braced list, which can also stand with no type before it. */
    static Value braced(String list) {
        return new Value("", list);
    }

    String as(String type) {
        return before + type + after;
    }
}
