package locale

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func of(settings string) Locale {
	env := map[string]string{}
	for setting := range strings.FieldsSeq(settings) {
		name, value, _ := strings.Cut(setting, "=")
		env[name] = value
	}
	return Of(func(name string) string { return env[name] })
}

func TestEverySpellingOfUTF8(t *testing.T) {
	for _, settings := range []string{
		"", "LANG=en_US.UTF-8", "LANG=en_US.utf8", "LANG=C.utf-8", "LANG=de_DE.UTF8@euro", "LANG=en_IN", "LANG=sr_RS@latin",
		"LC_CTYPE=UTF-8 LANG=C", "LC_ALL=C.UTF-8 LC_CTYPE=C", "LC_ALL= LANG=ja_JP.UTF-8 RUNEWIDTH_EASTASIAN=0",
	} {
		assert.Zero(t, of(settings), settings)
	}
}

func TestWhereOnlyASCIIIsDrawnTheKeyboardMayStillBeUTF8(t *testing.T) {
	for _, settings := range []string{
		"LANG=C", "LANG=POSIX", "LC_ALL=C LANG=en_US.UTF-8", "LANG=hy_AM.ARMSCII-8", "LANG=ja_JP.UTF-8 RUNEWIDTH_EASTASIAN=1",
	} {
		assert.Equal(t, Locale{ASCII: true}, of(settings), settings)
	}
}

func TestOlderCodesetsAsGlibcAndMacOSSpellThem(t *testing.T) {
	for names, typed := range map[string][2]string{
		"de_DE.ISO-8859-1 de_DE.iso88591 de_DE.ISO8859-1":  {"\xe4", "ä"},
		"de_DE@euro de_DE.iso885915@euro":                  {"\xa4", "€"},
		"ru_RU.KOI8-R ru_RU.koi8r uk_UA.koi8u":             {"\xc6", "ф"},
		"ru_RU.CP1251 be_BY.cp1251":                        {"\xf4", "ф"},
		"ru_RU.CP866":                                      {"\xe4", "ф"},
		"el_GR.iso88597":                                   {"\xe1", "α"},
		"th_TH.TIS-620":                                    {"\xbf", "ฟ"},
		"ja_JP.eucJP ja_JP.EUC-JP":                         {"\xa4\xa2", "あ"},
		"ja_JP.SJIS":                                       {"\x82\xa0", "あ"},
		"ko_KR.euckr":                                      {"\xb0\xa1", "가"},
		"zh_CN.GB2312 zh_CN.gbk zh_CN.gb18030 zh_CN.eucCN": {"\xc9\xdf~", "蛇~"},
		"zh_TW.Big5 zh_HK.big5hkscs":                       {"\xb3\x44", "蛇"},
	} {
		for name := range strings.FieldsSeq(names) {
			l := of("LANG=" + name)
			require.NotNil(t, l.Keyboard, name)
			got, err := l.Keyboard.NewDecoder().String(typed[0])
			require.NoError(t, err)
			assert.Equal(t, typed[1], got, name)
			assert.True(t, l.ASCII, name)
		}
	}
}
