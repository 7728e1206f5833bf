package marks

import (
	"fmt"
	"io"
	"slices"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/gradebook"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
)

// maxNewAccounts bounds an import, since each password takes a while to hash.
const maxNewAccounts = 5000

// Enrol gives an account to each student of a roster who has none. After an error, nobody has been added.
// Present counts the students who had one already, and the warnings say what had to be guessed in the roster.
func Enrol(db *storage.DB, rosterPath string) (added []*storage.Account, present int, warnings []string, err error) {
	roster, warnings, err := gradebook.ReadRoster(rosterPath)
	if err != nil {
		return nil, 0, nil, err
	}
	users, err := db.Users()
	if err != nil {
		return nil, 0, nil, err
	}
	known := index(users, roster)
	for _, p := range roster {
		// A platform's own number may be another student's id, and Moodle's changes with each assignment.
		p.Aliases = slices.DeleteFunc(p.Aliases, func(id string) bool { return id == p.Listing.Number })
		if owner, taken := known.logins[model.Fold(p.ID)]; taken && sharesOnlyARowNumber(owner, p) {
			const clash = "%s: %q has the id %s, which is the login of %q; " +
				"if that column only counts the rows, remove it, and give ids that are each student's own"
			return nil, 0, nil, fmt.Errorf(clash, rosterPath, p.Name, p.ID, owner.Name)
		}
		if known.has(p) {
			present++
			continue
		}
		user := model.User{Login: p.ID, Name: p.Name, Role: model.Student, Aliases: p.Aliases}
		added = append(added, &storage.Account{User: user, Password: storage.NewPassword()})
	}
	if len(added) > maxNewAccounts {
		const tooMany = "%s: more than the limit of %d new students; split it"
		return nil, 0, nil, fmt.Errorf(tooMany, rosterPath, maxNewAccounts)
	}
	if err := db.AddUsers(added...); err != nil {
		return nil, 0, nil, fmt.Errorf("%s: %w", rosterPath, err)
	}
	return added, present, warnings, nil
}

// accounts finds users by their folded ids.
type accounts struct {
	logins map[string]model.User
	// others has, under each of their ids, the users whose login is no row's own id.
	others map[string][]model.User
}

func index(users []model.User, roster []class.Person) accounts {
	a := accounts{logins: map[string]model.User{}, others: map[string][]model.User{}}
	listed := map[string]bool{}
	for _, p := range roster {
		listed[model.Fold(p.ID)] = true
	}
	for _, u := range users {
		a.logins[model.Fold(u.Login)] = u
		if !listed[model.Fold(u.Login)] {
			for _, id := range append([]string{u.Login}, u.Aliases...) {
				a.others[model.Fold(id)] = append(a.others[model.Fold(id)], u)
			}
		}
	}
	return a
}

// has reports whether a person has an account. Two people may share an alias, so there the names must agree too.
func (a accounts) has(p class.Person) bool {
	if _, taken := a.logins[model.Fold(p.ID)]; taken || len(a.others[model.Fold(p.ID)]) > 0 {
		return true
	}
	return slices.ContainsFunc(p.Aliases, func(id string) bool {
		return slices.ContainsFunc(a.others[model.Fold(id)], func(u model.User) bool {
			return model.Fold(u.Login) == model.Fold(id) || model.Fold(u.Name) == model.Fold(p.Name)
		})
	})
}

// sharesOnlyARowNumber reports whether a user, whose login is a person's id, is plainly someone else. That happens when
// the rosters of two sections are both numbered from 1.
func sharesOnlyARowNumber(u model.User, p class.Person) bool {
	sharesAlias := slices.ContainsFunc(p.Aliases, func(id string) bool {
		return slices.ContainsFunc(u.Aliases, func(other string) bool { return model.Fold(other) == model.Fold(id) })
	})
	hasNames := u.Name != u.Login && p.Name != p.ID
	hasAliases := len(u.Aliases) > 0 && len(p.Aliases) > 0
	differs := hasAliases
	if hasNames {
		differs = model.Fold(u.Name) != model.Fold(p.Name)
	}
	return gradebook.IsRowNumber(p.ID) && differs && !sharesAlias
}

// WritePasswords writes login, name and password as CSV, in which no cell is read as a formula.
func WritePasswords(w io.Writer, added []*storage.Account) error {
	rows := [][]string{{"login", "name", "password"}}
	for _, a := range added {
		rows = append(rows, []string{a.Login, a.Name, a.Password})
	}
	return gradebook.WriteText(w, rows)
}
