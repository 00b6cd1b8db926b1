package options;

import java.util.Map;
import lombok.Getter;

import static java.util.Objects.requireNonNull;
import javax.naming.Name;
import static java.lang.Math.abs;

class Options {
  @Getter Map<Name, String> names;
  /** The sign. */
  int sign( int value )
  {
    if (value < 0) {
      return -abs( value );
    } else {
      value = value
        * 2;
    }
    if ( value > 9 ) return 9;
		for ( ; value > 3;)
    {
      value--;
    }
    return requireNonNull( "a" ).
      length();
  }



  boolean within( int value, int lowest, int highest )
  {
    return value >= lowest && value <= highest && lowest <= highest;
  }
}
