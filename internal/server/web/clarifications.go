package web

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/judge/judge/internal/class/marking"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/model"
)

// This file is the competitors' side of clarifications, and jury.go is the jury's.

const clarificationsForm = "/events/{event}/clarifications"

// These are in characters.
const longestQuestion, longestAnswer = 2000, 4000

// The home page has an event's latest answers. Once the event is over, it has only the recent ones.
const answersAtHome, recentAnswer = 3, 7 * 24 * time.Hour

// clarification is one as the user may see it. It has nothing of who asked, or of who answered.
type clarification struct {
	ID      int64
	Version int
	Event   *contest.Event
	// About names the problem, or is "General".
	About            string
	Question, Answer string
	// Time is that of the answer, if there is one.
	Time                            time.Time
	IsOwn, IsPublic, IsAnnouncement bool
	// IsHeld says that the answer to the user's own question is about a problem that they may not read.
	IsHeld bool
}

// topic is what a clarification may be about. Problem is empty for the event in general.
type topic struct{ Problem, Name string }

// hasJury is false for the practice problems, which are no contest or assignment.
func hasJury(e *contest.Event) bool { return e.ID != contest.PracticeID }

// mayAsk reports whether an event's clarifications are open to the user.
func (v *visit) mayAsk(e *contest.Event) bool {
	return e != nil && hasJury(e) && e.IsFor(v.user) && (e.HasBegun(v.now) || v.isStaff())
}

// topicName returns errNotFound for a problem that is not the event's, or that the user may not read there.
func (v *visit) topicName(e *contest.Event, problem string) (string, error) {
	if problem == "" {
		return "General", nil
	}
	place := slices.Index(e.Problems, problem)
	if place < 0 {
		return "", errNotFound
	}
	entry, err := v.problemIn(e, problem)
	if err != nil {
		return "", err
	}
	if e.HasBoard() {
		return letter(place) + ". " + entry.Title, nil
	}
	return entry.Title, nil
}

// topics returns those of an event that the user may know.
func (v *visit) topics(e *contest.Event) (topics []topic, err error) {
	for _, problem := range slices.Concat([]string{""}, e.Problems) {
		name, err := v.topicName(e, problem)
		if errors.Is(err, errNotFound) {
			continue
		}
		if err != nil {
			return nil, err
		}
		topics = append(topics, topic{problem, name})
	}
	return topics, nil
}

// clarifications returns what the user may see of every event's, the latest first. Every page that students can reach
// takes them from here.
func (v *visit) clarifications() (visible []clarification, err error) {
	if v.readClarifications == nil {
		return v.visibleClarifications()
	}
	return v.readClarifications()
}

func (v *visit) visibleClarifications() (visible []clarification, err error) {
	stored, err := v.Storage.ClarificationsFor(v.user.ID)
	if err != nil {
		return nil, err
	}
	// Whether a problem may be read can take a query, so it is asked once. One that may not has no name.
	names := map[[2]string]string{}
	for _, c := range stored {
		e := v.course.Event(c.Event)
		if !v.mayAsk(e) {
			continue
		}
		key := [2]string{c.Event, c.Problem}
		if _, isKnown := names[key]; !isKnown {
			names[key], err = v.topicName(e, c.Problem)
			if err != nil && !errors.Is(err, errNotFound) {
				return nil, err
			}
		}
		if names[key] != "" || c.Asker == v.user.ID {
			visible = append(visible, v.showClarification(c, e, names[key]))
		}
	}
	return visible, nil
}

// showClarification takes one that is public or the user's own. About is empty if they may not read its problem.
func (v *visit) showClarification(c model.Clarification, e *contest.Event, about string) clarification {
	shown := clarification{ID: c.ID, Event: e, About: about, Question: c.Wording, Time: c.Asked}
	shown.IsAnnouncement = c.IsAnnouncement()
	if c.Asker == v.user.ID {
		shown.IsOwn = true
		shown.Question = c.Question
	}
	if about == "" {
		shown.About = "A problem that is not open to you"
		shown.IsHeld = c.Answer != ""
	} else if c.Answer != "" {
		shown.Answer = c.Answer
		shown.Time = c.Answered
		shown.IsPublic = c.IsPublic
		shown.Version = c.Version
	}
	return shown
}

// eventNews is the clarifications of one event, for a page.
type eventNews struct {
	Event *contest.Event
	// IsOpen is false if the user has no clarifications to read there, and can ask for none.
	IsOpen bool
	Items  []clarification
	// Answers counts the items that have one, and Problem is the page's own, if it has one.
	Answers int
	Problem string
	// IsStaff leaves out what is for those who ask.
	IsStaff bool
}

// newsOf picks an event's from what clarifications returned.
func (v *visit) newsOf(e *contest.Event, all []clarification) eventNews {
	news := eventNews{Event: e, IsOpen: v.mayAsk(e), IsStaff: v.isStaff()}
	for _, c := range all {
		if c.Event != e {
			continue
		}
		news.Items = append(news.Items, c)
		if c.Answer != "" {
			news.Answers++
		}
	}
	return news
}

func (v *visit) news(e *contest.Event) (eventNews, error) {
	all, err := v.clarifications()
	return v.newsOf(e, all), err
}

// latest keeps the items that the home page has room for.
func (news eventNews) latest(now time.Time) eventNews {
	isOver := news.Event.IsOver(now)
	news.Items = slices.DeleteFunc(news.Items, func(c clarification) bool {
		return c.Answer == "" || isOver && now.Sub(c.Time) > recentAnswer
	})
	news.Items = news.Items[:min(len(news.Items), answersAtHome)]
	return news
}

type clarificationsPage struct {
	Times   eventTimes
	News    eventNews
	Topics  []topic
	Longest int
}

func clarificationsPath(e *contest.Event) string {
	return "/events/" + url.PathEscape(e.ID) + "/clarifications"
}

func (v *visit) clarificationsPage() (err error) {
	e := v.course.Event(v.r.PathValue("event"))
	if !v.mayAsk(e) {
		return errNotFound
	}
	if err := v.followChanges(0); err != nil {
		return err
	}
	body := clarificationsPage{Times: v.times(e), Longest: longestQuestion}
	if body.News, err = v.news(e); err != nil {
		return err
	}
	body.News.Problem = v.r.FormValue("problem")
	if body.Topics, err = v.topics(e); err != nil {
		return err
	}
	return v.render(http.StatusOK, "clarifications", "Clarifications · "+e.Title, body)
}

// readText returns a field of the form that must be filled in. What names it in an error.
func (v *visit) readText(field, what string, longest int) (string, error) {
	typed := marking.CleanText(v.r.PostFormValue(field))
	length := utf8.RuneCountInString(typed)
	switch {
	case length == 0:
		return "", refusef(http.StatusBadRequest, "The %s is empty, so nothing was sent.", what)
	case length > longest:
		return "", refusef(http.StatusBadRequest,
			"The %s may have %d characters, and has %d. Shorten it, and send it again.", what, longest, length)
	}
	return typed, nil
}

// checkTopic refuses a problem that the user could not have chosen, in the same words whether or not it exists.
func (v *visit) checkTopic(e *contest.Event, problem string) error {
	_, err := v.topicName(e, problem)
	if errors.Is(err, errNotFound) {
		return refusef(http.StatusBadRequest, "Choose from the list what it is about.")
	}
	return err
}

func (v *visit) ask() (err error) {
	e := v.course.Event(v.r.PathValue("event"))
	if !v.mayAsk(e) {
		return errNotFound
	}
	c := model.Clarification{Event: e.ID, Problem: v.r.PostFormValue("problem"), Asker: v.user.ID, Asked: v.now}
	if err := v.checkTopic(e, c.Problem); err != nil {
		return err
	}
	if c.Question, err = v.readText("text", "question", longestQuestion); err != nil {
		return err
	}
	key := strconv.FormatInt(v.user.ID, 10)
	if wait := v.limits.questions.take(key, 1, v.now); wait > 0 {
		return v.tooSoon(wait, "questions")
	}
	if err := v.Storage.Ask(&c); err != nil {
		v.limits.questions.giveBack(key, 1)
		return err
	}
	v.openPages.wake(func(p *openPage) bool { return p.isStaff || p.user == c.Asker })
	return v.redirect(fmt.Sprint(clarificationsPath(e), "#clarification-", c.ID))
}
