package action

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/pflag"

	"reviewfix/internal/cli"
	"reviewfix/internal/host/transport"
)

// hostCheckup tests the credentials, for the change that the CI or the REVIEWFIX_ variables name.
func hostCheckup() cli.Checkup {
	var flags publishFlags
	flags.add(pflag.NewFlagSet("", pflag.ContinueOnError))
	err := cli.ReadVariables(flags.set)
	change, resolveErr := flags.resolve()
	return cli.Checkup{Name: "host", Optional: change.number == 0, Test: func(ctx context.Context) (string, error) {
		if change.number == 0 {
			return "", errors.New("no pull request to test a token on; run this in its CI job, or set REVIEWFIX_REPO and REVIEWFIX_NUMBER")
		}
		if err := errors.Join(err, resolveErr); err != nil {
			return "", err
		}
		host, err := hosts[change.host](ctx, change, transport.NewClient(func(time.Duration) {}))
		if err != nil {
			return "", err
		}
		state, err := host.Change(ctx)
		if err == nil {
			_, err = host.Conversation(ctx, state)
		}
		return fmt.Sprintf("the token reads %s #%d on %s; only posting shows that it may write", change.repo, change.number,
			host.Traits().Name), err
	}}
}
