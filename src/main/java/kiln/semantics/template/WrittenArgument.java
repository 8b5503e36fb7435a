package kiln.semantics.template;

import java.util.ArrayList;
import java.util.List;
import kiln.model.scope.Written;
import kiln.model.type.TemplateArgument;
import kiln.semantics.Site;
import kiln.semantics.expression.Operand;
import kiln.source.Location;
import kiln.syntax.ArgumentSyntax;
import org.jspecify.annotations.Nullable;

/** One template argument after pack expansion, which has no meaning until the parameter that it is for is known. */
public final class WrittenArgument {
    final @Nullable Written<ArgumentSyntax> written;
    final boolean open;

    @Nullable
    TemplateArgument known;

    @Nullable
    Operand operand;

    /** An {@code open} argument is the pattern of an expansion whose length is not known. */
    WrittenArgument(@Nullable Written<ArgumentSyntax> written, @Nullable TemplateArgument known, boolean open) {
        this.written = written;
        this.known = known;
        this.open = open;
    }

    public static WrittenArgument known(TemplateArgument argument) {
        return argument instanceof TemplateArgument.Expansion expansion
                ? new WrittenArgument(null, expansion.pattern(), true)
                : new WrittenArgument(null, argument, false);
    }

    public static List<WrittenArgument> known(List<TemplateArgument> arguments) {
        List<WrittenArgument> all = new ArrayList<>(arguments.size());
        for (TemplateArgument argument : arguments) all.add(known(argument));
        return all;
    }

    /** A value that no syntax spells, such as the string of a user-defined literal. */
    public static WrittenArgument value(Operand operand) {
        WrittenArgument argument = new WrittenArgument(null, null, false);
        argument.operand = operand;
        return argument;
    }

    public boolean isType() {
        return written == null
                ? known instanceof TemplateArgument.OfType
                : written.syntax() instanceof ArgumentSyntax.OfType;
    }

    Location locationOr(Site site) {
        return written == null ? site.location() : written.syntax().location();
    }
}
