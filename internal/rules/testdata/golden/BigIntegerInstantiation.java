import java.math.BigDecimal;
import java.math.BigInteger;

class BigIntegerInstantiation {
    Object[] constants() {
        return new Object[] {
            new BigInteger("0"), new BigInteger("1"), new BigInteger("2"), new java.math.BigInteger("10"),
            new BigDecimal(0), new BigDecimal(10), new BigDecimal("1").compareTo(BigDecimal.TEN),
            new BigDecimal("1.0"), new BigInteger("10", 2), new BigDecimal(1.0),
        };
    }
}
