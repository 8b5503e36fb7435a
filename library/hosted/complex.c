// C17 7.3: complex functions, by their textbook formulas in long double, with Annex G's results for zeroes, infinities and NaNs.
#include <complex.h>
#include <math.h>

typedef long double complex Complex;

long double cabsl(Complex z) { return hypotl(creall(z), cimagl(z)); }

long double cargl(Complex z) { return atan2l(cimagl(z), creall(z)); }

static Complex times_i(Complex z) { return CMPLXL(-cimagl(z), creall(z)); }

static Complex over_i(Complex z) { return CMPLXL(cimagl(z), -creall(z)); }

static int is_infinite(Complex z) { return isinf(creall(z)) || isinf(cimagl(z)); }

Complex cprojl(Complex z) { return is_infinite(z) ? CMPLXL(INFINITY, copysignl(0, cimagl(z))) : z; }

Complex cexpl(Complex z) {
  long double x = creall(z), y = cimagl(z);
  if (y == 0) return CMPLXL(expl(x), y);
  if (isinf(x) && !isfinite(y)) return x < 0 ? CMPLXL(0, copysignl(0, y)) : CMPLXL(x, NAN);
  return CMPLXL(expl(x) * cosl(y), expl(x) * sinl(y));
}

Complex clogl(Complex z) {
  long double larger = fmaxl(fabsl(creall(z)), fabsl(cimagl(z))), smaller = fminl(fabsl(creall(z)), fabsl(cimagl(z)));
  // Near the unit circle the logarithm would magnify the rounding of the modulus.
  int is_near = fabsl(cabsl(z) - 1) < 0.25;
  return CMPLXL(is_near ? log1pl((larger - 1) * (larger + 1) + smaller * smaller) / 2 : logl(cabsl(z)), cargl(z));
}

Complex cpowl(Complex base, Complex exponent) { return cexpl(exponent * clogl(base)); }

Complex csqrtl(Complex z) {
  if (z == 0) return CMPLXL(0, cimagl(z));
  if (isinf(cimagl(z))) return CMPLXL(INFINITY, cimagl(z));
  long double larger = sqrtl((cabsl(z) + fabsl(creall(z))) / 2);
  long double smaller = fabsl(cimagl(z)) / (2 * larger);
  return creall(z) < 0 ? CMPLXL(smaller, copysignl(larger, cimagl(z))) : CMPLXL(larger, copysignl(smaller, cimagl(z)));
}

Complex csinhl(Complex z) {
  long double x = creall(z), y = cimagl(z);
  if (y == 0) return CMPLXL(sinhl(x), y);
  if (!isfinite(y) && (x == 0 || isinf(x))) return CMPLXL(x == 0 ? x : INFINITY, NAN);
  return CMPLXL(sinhl(x) * cosl(y), coshl(x) * sinl(y));
}

Complex ccoshl(Complex z) {
  long double x = creall(z), y = cimagl(z);
  if (y == 0) return CMPLXL(coshl(x), isnan(x) ? y : copysignl(1, x) * y);
  if (!isfinite(y) && (x == 0 || isinf(x))) return x == 0 ? CMPLXL(NAN, 0) : CMPLXL(INFINITY, NAN);
  return CMPLXL(coshl(x) * cosl(y), sinhl(x) * sinl(y));
}

Complex ctanhl(Complex z) {
  long double x = creall(z), y = cimagl(z);
  if (y == 0) return CMPLXL(tanhl(x), y);
  if (x == 0) return CMPLXL(x, tanl(y));
  if (isinf(x) && !isfinite(y)) return CMPLXL(copysignl(1, x), copysignl(0, y));
  long double scale = sinhl(x) * sinhl(x) + cosl(y) * cosl(y);
  return CMPLXL(isinf(scale) ? copysignl(1, x) : sinhl(x) * coshl(x) / scale, sinl(y) * cosl(y) / scale);
}

Complex csinl(Complex z) { return over_i(csinhl(times_i(z))); }

Complex ccosl(Complex z) { return ccoshl(times_i(z)); }

Complex ctanl(Complex z) { return over_i(ctanhl(times_i(z))); }

// Kahan's formulas, which keep the sign of zero on each branch cut.
Complex casinl(Complex z) {
  if (is_infinite(z)) return CMPLXL(atan2l(creall(z), fabsl(cimagl(z))), copysignl(INFINITY, cimagl(z)));
  if (creall(z) == 0) return CMPLXL(creall(z), asinhl(cimagl(z)));
  Complex below = csqrtl(CMPLXL(1 - creall(z), -cimagl(z))), above = csqrtl(CMPLXL(1 + creall(z), cimagl(z)));
  return CMPLXL(atan2l(creall(z), creall(below * above)), asinhl(cimagl(conjl(below) * above)));
}

Complex cacosl(Complex z) {
  if (is_infinite(z)) return CMPLXL(atan2l(fabsl(cimagl(z)), creall(z)), -copysignl(INFINITY, cimagl(z)));
  if (creall(z) == 0) return CMPLXL(acosl(0), -asinhl(cimagl(z)));
  Complex below = csqrtl(CMPLXL(1 - creall(z), -cimagl(z))), above = csqrtl(CMPLXL(1 + creall(z), cimagl(z)));
  return CMPLXL(2 * atan2l(creall(below), creall(above)), asinhl(cimagl(conjl(above) * below)));
}

Complex casinhl(Complex z) { return over_i(casinl(times_i(z))); }

Complex cacoshl(Complex z) {
  Complex angle = cacosl(z);
  return CMPLXL(fabsl(cimagl(angle)), copysignl(creall(angle), cimagl(z)));
}

Complex catanhl(Complex z) {
  long double x = creall(z), y = cimagl(z);
  if (is_infinite(z)) return CMPLXL(copysignl(0, x), isnan(y) ? y : copysignl(acosl(0), y));
  if (x == 0) return CMPLXL(x, atanl(y));
  long double near = 1 - fabsl(x);
  return CMPLXL(copysignl(log1pl(4 * fabsl(x) / (near * near + y * y)) / 4, x), atan2l(2 * y, (1 - x) * (1 + x) - y * y) / 2);
}

Complex catanl(Complex z) { return over_i(catanhl(times_i(z))); }

#define NARROWER(name, result)                                  \
  double result name(double complex z) { return name##l(z); }   \
  float result name##f(float complex z) { return name##l(z); }

NARROWER(cabs, )
NARROWER(carg, )
NARROWER(cproj, complex)
NARROWER(cexp, complex)
NARROWER(clog, complex)
NARROWER(csqrt, complex)
NARROWER(csin, complex)
NARROWER(ccos, complex)
NARROWER(ctan, complex)
NARROWER(csinh, complex)
NARROWER(ccosh, complex)
NARROWER(ctanh, complex)
NARROWER(casin, complex)
NARROWER(cacos, complex)
NARROWER(catan, complex)
NARROWER(casinh, complex)
NARROWER(cacosh, complex)
NARROWER(catanh, complex)

double complex cpow(double complex base, double complex exponent) { return cexp(exponent * clog(base)); }

float complex cpowf(float complex base, float complex exponent) { return cexpf(exponent * clogf(base)); }

#define PARTS(suffix, Real)                                         \
  Real creal##suffix(Real complex z) { return __real__ z; }         \
  Real cimag##suffix(Real complex z) { return __imag__ z; }         \
  Real complex conj##suffix(Real complex z) { return ~z; }

PARTS(f, float)
PARTS(, double)
PARTS(l, long double)
