package kiln.syntax;

import java.util.List;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** [temp.pre] {@code template <parameters> requires constraint}. An explicit specialisation has no parameters. */
public record TemplateHeadSyntax(
        List<TemplateParameterSyntax> parameters, @Nullable Spanned constraint, Location location) {}
