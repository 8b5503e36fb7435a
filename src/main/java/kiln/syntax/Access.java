package kiln.syntax;

/** [class.access] From least to most restricted. */
public enum Access {
    PUBLIC,
    PROTECTED,
    PRIVATE
}
