package together;

import lombok.Getter;
import java.util.Map;
import static java.lang.Math.abs;
import java.util.List;

class Together{
    @Getter Map<String,List< ? >> index ;
    int[] steps = { 1,2 } ;
    String [] names = { };

    Together() {}

    int size ( )   { return - -steps.length ; }

    int parse(String text)
    { try { return Integer.parseInt(text); } catch (NumberFormatException e) { return 0; } }

    void run(int a,int b)  // both
    {
        if(a<b){a++;b--;}
        else{
            a = ( int )1.5; b = abs(a);
        }
        // Otherwise nothing is left.
        if ( a>0 )
            return ;
        switch (a) {
            case 1: a++; break;
            default: break;
        }
        try {
            a = a > b ? // the larger
                a :
                b;
        }
        // It cannot happen.
        catch (RuntimeException e) {
            b = "a"+
                "b" ==
                null ? 1 : 2;
        }
        do {
            a ++;
        }
        while (! (a > 3));
        Runnable later = () -> { run(1,
            2); };
        toString().
            length()
            ;
    }
}
