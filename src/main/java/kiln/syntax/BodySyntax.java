package kiln.syntax;

import java.util.List;
import kiln.source.Location;

/** [dcl.fct.def] A function body. In a function-try-block, the statement is the try block. */
public record BodySyntax(
        List<MemberInitializer> initializers, StatementSyntax statement, boolean isCoroutine, Location end) {
    /** {@code packs} is empty unless the initialiser is a pack expansion. */
    public record MemberInitializer(Name name, InitializerSyntax initializer, List<Name.Simple> packs) {}
}
