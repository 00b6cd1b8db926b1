import java.math.BigDecimal;

class AvoidDecimalLiteralsInBigDecimalConstructor {
    Object[] numbers(double d) {
        return new Object[] {
            new BigDecimal(0.1), new BigDecimal(-1_000.10d), new BigDecimal(.3f), new BigDecimal(1e-3),
            new BigDecimal(2.0), new BigDecimal(0.50), new BigDecimal(1e3), new BigDecimal(-0.0),
            new BigDecimal(d), new BigDecimal(0x1p-3),
            new BigDecimal(7), new BigDecimal("0.1"),
        };
    }
}
