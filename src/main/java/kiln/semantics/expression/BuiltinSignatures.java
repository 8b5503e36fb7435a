package kiln.semantics.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import kiln.model.type.BuiltinType;
import kiln.model.type.ComplexType;
import kiln.model.type.FunctionType;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.numeric.FloatFormat;
import kiln.numeric.MathFunction;
import kiln.numeric.MathShape;
import kiln.syntax.Fundamental;
import kiln.syntax.Qualifiers;
import kiln.syntax.RefQualifier;
import org.jspecify.annotations.Nullable;

/** The types of the compiler's builtins that have one signature, and of the library functions that it knows by name. */
final class BuiltinSignatures {
    /**
     * The result, then the parameters: v void, b bool, i int, u unsigned, h unsigned short, l long, z size_t, L long long, U unsigned
     * long long, N unsigned __int128, p void*, q const void*, s char*, t const char*, w wchar_t, x wchar_t*, y const wchar_t*,
     * f floating, C complex, and a final '.' for an ellipsis.
     */
    private static final String TABLE = """
            abort=v trap=v unreachable=v debugtrap=v precondition_failed=vt exit=vi _exit=vi ia32_pause=v cpu_init=v cpu_supports=it cpu_is=it
            is_constant_evaluated=b expect=lll expect_with_probability=lll. unpredictable=ll assume=vb assume_aligned=pqz. prefetch=vq.
            alloca=pz alloca_with_align=pzz malloc=pz calloc=pzz realloc=ppz free=vp aligned_alloc=pzz return_address=pu frame_address=pu
            extract_return_addr=pp object_size=zqi dynamic_object_size=zqi va_arg_pack=i va_arg_pack_len=i
            memcpy=ppqz memmove=ppqz mempcpy=ppqz memset=ppiz memcmp=iqqz bcmp=iqqz memchr=pqiz char_memchr=stiz bzero=vpz bcopy=vqpz
            strlen=zt strnlen=ztz strcmp=itt strncmp=ittz strcasecmp=itt strncasecmp=ittz strchr=sti strrchr=sti index=sti rindex=sti
            strstr=stt strpbrk=stt strspn=ztt strcspn=ztt strcpy=sst strncpy=sstz stpcpy=sst strcat=sst strncat=sstz strdup=st
            wcslen=zy wcscmp=iyy wcsncmp=iyyz wcschr=xyw wmemchr=xywz wmemcmp=iyyz wmemcpy=xxyz wmemmove=xxyz
            printf=it. sprintf=ist. snprintf=iszt. vsnprintf=iszt. vsprintf=ist. vprintf=it. fprintf=ipt. puts=it putchar=ii
            abs=ii labs=ll llabs=LL imaxabs=ll bswap16=hh bswap32=uu bswap64=zz bswap128=NN
            clz=iu clzl=iz clzll=iU ctz=iu ctzl=iz ctzll=iU popcount=iu popcountl=iz popcountll=iU parity=iu parityl=iz parityll=iU
            ffs=ii ffsl=il ffsll=iL clrsb=ii clrsbl=il clrsbll=iL clzs=ih ctzs=ih
            toupper=ii tolower=ii isdigit=ii observable_checkpoint=v addcll=UUUUp subcll=UUUUp addcl=zzzzp subcl=zzzzp
            addc=uuuup subc=uuuup setjmp=ip longjmp=vpi thread_pointer=p stack_save=p stack_restore=vp classify_type=i.
            coro_done=bp coro_resume=vp coro_destroy=vp coro_promise=ppzb coro_noop=p
            vfprintf=ipt. scanf=it. sscanf=itt. fscanf=ipt. fputs=itp fputc=iip putc=iip fwrite=zqzzp _Exit=vi strndup=stz stpncpy=sstz
            ia32_addcarryx_u64=uuUUp isalpha=ii isalnum=ii isspace=ii isupper=ii islower=ii isprint=ii ispunct=ii isxdigit=ii iscntrl=ii isgraph=ii
            uncaught_exceptions=i eh_current=p eh_ptr_adjust_ref=vpi eh_rethrow=vp
            """;

    private static final String FLOATING_TABLE = """
            inf=f huge_val=f nan=ft nans=ft creal=fC cimag=fC cabs=fC carg=fC conj=CC cproj=CC cpow=CCC csqrt=CC cexp=CC clog=CC csin=CC
            ccos=CC ctan=CC csinh=CC ccosh=CC ctanh=CC casin=CC cacos=CC catan=CC casinh=CC cacosh=CC catanh=CC isnan=if isinf=if signbit=if
            """;
    private static final Map<String, Fundamental> SUFFIXES = Map.ofEntries(
            Map.entry("", Fundamental.DOUBLE),
            Map.entry("f", Fundamental.FLOAT),
            Map.entry("l", Fundamental.LONG_DOUBLE),
            Map.entry("q", Fundamental.GNU_FLOAT128),
            Map.entry("f16", Fundamental.FLOAT16),
            Map.entry("f16b", Fundamental.BFLOAT16),
            Map.entry("f32", Fundamental.FLOAT32),
            Map.entry("f64", Fundamental.FLOAT64),
            Map.entry("f128", Fundamental.FLOAT128),
            Map.entry("f32x", Fundamental.FLOAT32X),
            Map.entry("f64x", Fundamental.FLOAT64X));

    private final Type character;

    BuiltinSignatures(Type character) {
        this.character = character;
    }

    @Nullable
    FunctionType of(String name) {
        String code = find(TABLE, name);
        if (code != null) return decode(code, BuiltinType.DOUBLE);
        for (Map.Entry<String, Fundamental> suffix : SUFFIXES.entrySet()) {
            if (!name.endsWith(suffix.getKey())) continue;
            String stem = name.substring(0, name.length() - suffix.getKey().length());
            code = find(FLOATING_TABLE, stem);
            if (code != null) return decode(code, BuiltinType.of(suffix.getValue()));
            MathFunction.Variant variant = MathFunction.named(stem);
            if (variant != null
                    && variant.format() == FloatFormat.BINARY64
                    && variant.function().cName().equals(stem))
                return mathematical(variant.function().shape(), BuiltinType.of(suffix.getValue()));
        }
        MathFunction.Variant variant = MathFunction.named(name);
        return variant == null
                ? null
                : mathematical(
                        variant.function().shape(),
                        BuiltinType.of(
                                variant.format() == FloatFormat.BINARY32
                                        ? Fundamental.FLOAT
                                        : variant.format() == FloatFormat.X87
                                                ? Fundamental.LONG_DOUBLE
                                                : Fundamental.DOUBLE));
    }

    private static @Nullable String find(String table, String name) {
        for (int at = table.indexOf(name + "="); at >= 0; at = table.indexOf(name + "=", at + 1)) {
            if (at > 0 && !Character.isWhitespace(table.charAt(at - 1))) continue;
            int start = at + name.length() + 1;
            int end = start;
            while (!Character.isWhitespace(table.charAt(end))) end++;
            return table.substring(start, end);
        }
        return null;
    }

    private FunctionType decode(String code, Type floating) {
        List<Type> types = new ArrayList<>();
        for (int index = 0; index < code.length() && code.charAt(index) != '.'; index++)
            types.add(decode(code.charAt(index), floating));
        return FunctionType.of(
                types.getFirst(),
                List.copyOf(types.subList(1, types.size())),
                code.endsWith("."),
                Qualifiers.NONE,
                RefQualifier.NONE,
                TemplateArgument.FALSE);
    }

    private Type decode(char letter, Type floating) {
        return switch (letter) {
            case 'v' -> BuiltinType.VOID;
            case 'b' -> BuiltinType.BOOL;
            case 'i' -> BuiltinType.INT;
            case 'u' -> BuiltinType.UNSIGNED_INT;
            case 'h' -> BuiltinType.of(Fundamental.UNSIGNED_SHORT);
            case 'l' -> BuiltinType.PTRDIFF;
            case 'z' -> BuiltinType.SIZE;
            case 'L' -> BuiltinType.of(Fundamental.LONG_LONG);
            case 'U' -> BuiltinType.of(Fundamental.UNSIGNED_LONG_LONG);
            case 'N' -> BuiltinType.of(Fundamental.UNSIGNED_INT128);
            case 'p' -> BuiltinType.VOID.pointer();
            case 'q' -> BuiltinType.VOID.with(Qualifiers.CONST).pointer();
            case 's' -> character.pointer();
            case 't' -> character.with(Qualifiers.CONST).pointer();
            case 'w' -> BuiltinType.of(Fundamental.WCHAR);
            case 'x' -> BuiltinType.of(Fundamental.WCHAR).pointer();
            case 'y' -> BuiltinType.of(Fundamental.WCHAR).with(Qualifiers.CONST).pointer();
            case 'C' -> ComplexType.of(floating);
            default -> floating;
        };
    }

    private static FunctionType mathematical(MathShape shape, Type floating) {
        return FunctionType.of(
                slot(shape.result(), floating),
                shape.parameters().stream().map(slot -> slot(slot, floating)).toList());
    }

    private static Type slot(MathShape.Slot slot, Type floating) {
        return switch (slot) {
            case VOID -> BuiltinType.VOID;
            case FLOATING -> floating;
            case LONG_DOUBLE -> BuiltinType.of(Fundamental.LONG_DOUBLE);
            case INT -> BuiltinType.INT;
            case LONG -> BuiltinType.PTRDIFF;
            case LONG_LONG -> BuiltinType.of(Fundamental.LONG_LONG);
            case INT_POINTER -> BuiltinType.INT.pointer();
            case FLOATING_POINTER -> floating.pointer();
        };
    }
}
