package gerrittest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
)

// The accounts. Bot is a service user. Like Author and Reviewer it has only the rights of every registered user.
const (
	Bot      = "reviewfix"
	Author   = "author"
	Reviewer = "reviewer"
	Admin    = "admin"
	// Password is that of every account.
	Password = "secret"
)

type object = map[string]any

// send calls the REST API as an account, and returns the reply without the prefix that JSON has.
func send(server, account, method, path string, input any) ([]byte, error) {
	var body bytes.Buffer
	if input != nil {
		if err := json.NewEncoder(&body).Encode(input); err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequest(method, server+"/a"+path, &body)
	if err != nil {
		return nil, err
	}
	if input != nil {
		request.Header.Set("Content-Type", "application/json; charset=UTF-8")
	}
	request.SetBasicAuth(account, Password)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if response.StatusCode >= http.StatusMultipleChoices {
		return nil, fmt.Errorf("%s %s: %s: %s", method, path, response.Status, reply)
	}
	return bytes.TrimPrefix(reply, []byte(")]}'")), err
}

func createAccounts(server string) error {
	for name, groups := range map[string][]string{Bot: {"Service Users"}, Author: nil, Reviewer: nil} {
		account := object{"name": "The " + name, "email": name + "@example.com", "http_password": Password, "groups": groups}
		if _, err := send(server, Admin, http.MethodPut, "/accounts/"+name, account); err != nil {
			return err
		}
	}
	return nil
}
