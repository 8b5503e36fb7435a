package kiln.model.tree;

/** [basic.lval] */
public enum Category {
    LVALUE,
    XVALUE,
    PRVALUE
}
