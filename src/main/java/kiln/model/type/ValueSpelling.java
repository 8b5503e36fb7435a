package kiln.model.type;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import kiln.diagnostic.Unsupported;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Enumerator;
import kiln.model.entity.Field;
import kiln.model.entity.Function;
import kiln.model.entity.Specialized;
import kiln.model.entity.Variable;
import kiln.model.value.Constant;
import kiln.model.value.Designations;
import kiln.model.value.Elements;
import kiln.model.value.Reflection;
import kiln.numeric.SoftFloat;
import kiln.source.Location;
import kiln.syntax.Fundamental;

/** Writes the values of template arguments. Libraries find the names of enumerators and members in the hosts' text. */
record ValueSpelling(Spelling style) {
    /** A message shows no more of an array than this. */
    private static final int MOST_SHOWN = 32;

    String of(Constant value, Type type) {
        return switch (value) {
            case Constant.Integer(long bits) -> integer(bits, type);
            case Constant.WideInteger(var wide) -> wide.toString();
            case Constant.Floating(var number) -> floating(number, type);
            case Reflection reflection -> "^^" + ReflectionSpelling.of(reflection, style);
            case Constant.Null _ -> style == Spelling.GCC ? nullForGcc(type) : "nullptr";
            case Constant.FunctionPointer(var function) -> function(function);
            case Constant.MemberPointer pointer -> "&" + style.of(pointer.member());
            case Constant.Pointer pointer -> address(pointer, type);
            case Constant.Aggregate _, Constant.Union _, Constant.Array _, Constant.PackedArray _ ->
                (style == Spelling.GCC ? "" : style.of(type.unqualified())) + contents(value, type);
            case Constant.Indeterminate _ -> "{}";
        };
    }

    private String integer(long bits, Type type) {
        if (type.isBool()) return bits == 0 ? "false" : "true";
        if (type.is(Fundamental.CHAR)) return "'" + character((int) bits, '\'') + "'";
        String number = type.fundamental().isSigned() ? Long.toString(bits) : Long.toUnsignedString(bits);
        if (!(type.unqualified() instanceof EnumType enumeration)) return number;
        for (Enumerator enumerator : enumeration.entity().enumerators()) {
            if (enumerator.value().equals(new Constant.Integer(bits))) return inExpression(style.of(enumerator));
        }
        return "(" + inExpression(style.of(type.unqualified())) + ")" + number;
    }

    /** GCC has another word for an unnamed namespace there. */
    private static String inExpression(String name) {
        return name.replace(Spelling.ANONYMOUS, "<unnamed>");
    }

    private String character(int unit, char quote) {
        if (unit == quote || unit == '\\') return "\\" + (char) unit;
        if (unit >= ' ' && unit < 0x7F) return Character.toString(unit);
        if (style == Spelling.GCC) return "\\%03o".formatted(unit);
        int named = "\n\r\t".indexOf(unit);
        return named >= 0 ? "\\" + "nrt".charAt(named) : "\\x%02x".formatted(unit & 0xFF);
    }

    private String floating(SoftFloat number, Type type) {
        if (style == Spelling.PLAIN || !number.isFinite()) return number.toString();
        if (style == Spelling.CLANG) return String.format(Locale.ROOT, "%e", number.toDouble());
        boolean isFloat = type.is(Fundamental.FLOAT);
        boolean isDouble = type.is(Fundamental.DOUBLE);
        String suffix = isFloat ? "f" : isDouble ? "" : "l";
        String sign = number.isNegative() ? "-" : "";
        if (number.isZero()) return sign + "0.0" + suffix;
        BigDecimal rounded = number.abs()
                .toBigDecimal()
                .round(new MathContext(isFloat ? 9 : isDouble ? 17 : 21))
                .stripTrailingZeros();
        String digits = rounded.unscaledValue().toString();
        int exponent = digits.length() - 1 - rounded.scale();
        return sign + digits.charAt(0) + "." + (digits.length() == 1 ? "0" : digits.substring(1))
                + (exponent < 0 ? "e" : "e+") + exponent + suffix;
    }

    private String nullForGcc(Type type) {
        if (!(type.unqualified() instanceof MemberPointerType pointer)) return type.isNullptr() ? "nullptr" : "0";
        return pointer.member().isFunction() ? "((" + style.of(type) + ")0)" : "-1";
    }

    private String function(Function function) {
        if (style != Spelling.GCC) return "&" + style.of(function);
        return style.of(function)
                + (function.specializes() instanceof Specialized origin ? style.arguments(origin.arguments()) : "");
    }

    private String address(Constant.Pointer pointer, Type type) {
        String object = pointer.object() instanceof Variable variable
                ? style.of(variable)
                : "<" + style.of(pointer.object().type()) + ">";
        String lvalue = object + part(pointer, type.isReference() ? type.nonReference() : type.pointee());
        if (type.isReference()) return lvalue;
        return style == Spelling.GCC ? "(& " + lvalue + ")" : "&" + lvalue;
    }

    /** What follows an object's name to reach a part of it. */
    private String part(Constant.Pointer pointer, Type pointee) {
        Type whole = pointer.object().type();
        boolean isWhole = pointee.isVoid() || pointee.unqualified() == whole.unqualified();
        if (isWhole && pointer.offset() == 0) return "";
        List<Designations.Path> paths =
                Designations.hasAbiOffsets(whole) ? Designations.find(whole, pointer, pointee) : List.of();
        if (paths.isEmpty() && style != Spelling.PLAIN)
            throw new Unsupported(
                    Location.NONE, "naming a pointer into '" + whole + "', which has bit-fields or packed members");
        if (paths.isEmpty()) return pointer.offset() == 0 ? "" : " + " + pointer.offset();
        var text = new StringBuilder();
        for (Designations.Step step : paths.getFirst().steps()) {
            text.append(
                    switch (step) {
                        case Designations.Element(long index) -> "[" + index + "]";
                        case Designations.Member(Field field) ->
                            "." + (style == Spelling.GCC ? style.of(field) : field.name());
                        case Designations.Base base ->
                            style == Spelling.GCC ? "." + style.of(base.derived()) + "::<anonymous>" : "";
                    });
        }
        return text + (paths.getFirst().isPastEnd() ? " + 1" : "");
    }

    /** GCC gives the type of every class and array within; the others give only braces. */
    private String contents(Constant value, Type type) {
        String name = style == Spelling.GCC ? style.of(type.unqualified()) : "";
        if (style == Spelling.GCC && type.isClass() && isZero(value)) return name + "()";
        var parts = new StringJoiner(", ", name + "{", "}");
        if (type instanceof ArrayType array) {
            List<Constant> elements = withoutTrailingZeros(new Elements(value, array));
            if (array.element().is(Fundamental.CHAR) && !elements.isEmpty()) return string(elements);
            int shown = style == Spelling.PLAIN ? Math.min(elements.size(), MOST_SHOWN) : elements.size();
            for (Constant element : elements.subList(0, shown)) parts.add(inner(element, array.element()));
            if (shown < elements.size()) parts.add("...");
        } else if (value instanceof Constant.Union(Field active, var held) && active != null) {
            parts.add((style == Spelling.GCC ? "" : "." + active.name() + " = ") + inner(held, active.type()));
        } else if (value instanceof Constant.Aggregate(var values)) {
            List<Type> types = partTypes(type, values.size());
            for (int index = 0; index < values.size(); index++) parts.add(inner(values.get(index), types.get(index)));
        }
        return parts.toString();
    }

    private String inner(Constant value, Type type) {
        if (type.isClass() || type.isArray()) return contents(value, type);
        boolean isNumber = style == Spelling.CLANG && type.is(Fundamental.CHAR);
        return of(value, isNumber ? BuiltinType.INT : type);
    }

    private String string(List<Constant> units) {
        var text = new StringBuilder("\"");
        for (Constant unit : units)
            text.append(character(unit instanceof Constant.Integer(long bits) ? (int) bits : 0, '"'));
        return text.append('"').toString();
    }

    private static List<Type> partTypes(Type type, int count) {
        if (type.unqualified() instanceof ComplexType complex) return Collections.nCopies(count, complex.element());
        if (type.unqualified() instanceof VectorType vector) return Collections.nCopies(count, vector.element());
        List<Type> types = new ArrayList<>();
        for (ClassEntity.Base base : type.asClass().bases())
            types.add(base.entity().type());
        for (Field field : type.asClass().fields()) types.add(field.type());
        return types;
    }

    private static List<Constant> withoutTrailingZeros(Elements elements) {
        int length = elements.size();
        if (length > elements.storedCount() && isZero(elements.getLast())) length = elements.storedCount();
        while (length > 0 && isZero(elements.get(length - 1))) length--;
        return elements.subList(0, length);
    }

    private static boolean isZero(Constant value) {
        return switch (value) {
            case Constant.Integer(long bits) -> bits == 0;
            case Constant.Floating(var number) -> number.isZero() && !number.isNegative();
            case Constant.Null _, Constant.Indeterminate _ -> true;
            case Constant.Aggregate(var parts) -> parts.stream().allMatch(ValueSpelling::isZero);
            case Constant.Array(var elements, var filler) ->
                isZero(filler) && elements.stream().allMatch(ValueSpelling::isZero);
            case Constant.PackedArray packed -> Arrays.equals(packed.bytes(), new byte[packed.bytes().length]);
            default -> false;
        };
    }
}
