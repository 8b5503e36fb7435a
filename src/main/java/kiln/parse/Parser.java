package kiln.parse;

import java.util.ArrayList;
import java.util.List;
import kiln.model.Transcript;
import kiln.model.scope.Scope;
import kiln.options.Feature;
import kiln.options.LanguageOptions;
import kiln.source.TokenKind;
import kiln.source.Tokens;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.Name;
import org.jspecify.annotations.Nullable;

/** The state of one parse, which its parts share. Each piece of deferred syntax gets a parser of its own. */
public final class Parser {
    final Tokens tokens;
    final LanguageOptions options;
    final boolean isC;
    final Binder binder;
    final @Nullable Transcript transcript;
    final NameParser names = new NameParser(this);
    final ExpressionParser expressions = new ExpressionParser(this);
    final InitializerParser initializers = new InitializerParser(this);
    final PrimaryParser primaries = new PrimaryParser(this);
    final LambdaParser lambdas = new LambdaParser(this);
    final AttributeParser attributes = new AttributeParser(this);
    final SpecifierParser specifiers = new SpecifierParser(this);
    final DeclaratorParser declarators = new DeclaratorParser(this);
    final DeclarationParser declarations = new DeclarationParser(this);
    final SimpleDeclarationParser simpleDeclarations = new SimpleDeclarationParser(this);
    final ClassParser classes = new ClassParser(this);
    final TemplateParser templates = new TemplateParser(this);
    final StatementParser statements = new StatementParser(this);
    final BlockParser blocks = new BlockParser(this);
    final ReflectionParser reflection = new ReflectionParser(this);
    final InjectionParser injection = new InjectionParser(this);
    final Deferrals deferrals = new Deferrals(this);
    final CParser c = new CParser(this);

    int position;
    /** Whether the first half of the {@code >>} at the position has been consumed. */
    boolean splitShift;
    /** Whether {@code >} would end a template argument list. */
    boolean inTemplateArguments;

    boolean sawCoroutineKeyword;
    int nesting;
    int unevaluatedDepth;
    Scope scope;
    /** [temp.variadic] The packs named so far that no ellipsis has expanded, in token order. */
    final List<Name.Simple> unexpandedPacks = new ArrayList<>();

    Parser(Tokens tokens, LanguageOptions options, Binder binder, Scope scope, int position) {
        this.tokens = tokens;
        this.options = options;
        this.isC = options.has(Feature.C);
        this.binder = binder;
        this.transcript = binder.transcript();
        this.scope = scope;
        this.position = position;
    }

    public static void parse(Tokens tokens, LanguageOptions options, Binder binder, Scope global) {
        new Parser(tokens, options, binder, global, tokens.unitStart()).declarations.translationUnit();
    }

    /** Parses an expression that runs from {@code start} to the end of the tokens. */
    public static ExpressionSyntax parseExpression(
            Tokens tokens, LanguageOptions options, Binder binder, Scope scope, int start) {
        Parser parser = new Parser(tokens, options, binder, scope, start);
        ExpressionSyntax expression = parser.expressions.expression();
        if (!parser.expressions.at(TokenKind.END)) throw parser.expressions.expected("the end of the expression");
        return expression;
    }
}
